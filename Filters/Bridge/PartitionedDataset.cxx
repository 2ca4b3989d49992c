#include "Bridge/PartitionedDataset.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Attributes.h"
#include "Bridge/Blanking.h"
#include "Bridge/Geometry.h"
#include "Field/Ranges.h"
#include "Partition/Redistribution.h"

#include <vtkCompositeDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkInformationIntegerKey.h>
#include <vtkUnsignedCharArray.h>

#include <set>

namespace cudaflow::bridge {
namespace {

vtkInformationIntegerKey* OutlineKey() {
  static auto* key = new vtkInformationIntegerKey("OUTLINE", "CudaFlow"); // VTK owns its keys
  return key;
}

vtkDataSetAttributes* ArraysOn(vtkDataSet* data, bool onCells) {
  return data->GetAttributes(onCells ? vtkDataObject::CELL : vtkDataObject::POINT);
}

std::vector<vtkDataSet*> GridsAmong(vtkDataObject* input) {
  if (input != nullptr && input->IsA("vtkOverlappingAMR") != 0) {
    throw Error("The input is an AMR data set, whose levels overlap. Make one image of it with "
                "ParaView's Resample To Image.");
  }
  std::vector<vtkDataSet*> grids;
  for (vtkDataObject* leaf : vtkCompositeDataSet::GetDataSets<vtkDataObject>(input)) {
    if (leaf->IsA("vtkDataSet") == 0 || leaf->GetNumberOfElements(vtkDataObject::POINT) > 0) {
      grids.push_back(RequireGrid(leaf));
    }
  }
  return grids;
}

/// Those that every block has. The names of the others go into `leftOut`.
std::vector<ArrayInfo> CommonArrays(const std::vector<BlockInfo>& blocks, std::string& leftOut) {
  const auto isIn = [](const std::vector<ArrayInfo>& arrays, const ArrayInfo& array) {
    return std::any_of(arrays.begin(), arrays.end(),
                       [&](const ArrayInfo& other) { return other.Matches(array); });
  };
  std::vector<ArrayInfo> common;
  for (const ArrayInfo& array : blocks.front().Arrays) {
    if (!isIn(common, array) &&
        std::all_of(blocks.begin(), blocks.end(),
                    [&](const BlockInfo& block) { return isIn(block.Arrays, array); })) {
      common.push_back(array);
    }
  }
  std::set<std::string> names;
  for (const BlockInfo& block : blocks) {
    for (const ArrayInfo& array : block.Arrays) {
      if (!isIn(common, array) && names.insert(array.Name).second) {
        leftOut += Concat(leftOut.empty() ? "" : ", ", '"', array.Name, '"');
      }
    }
  }
  return common;
}

void AddArray(vtkDataSet* data, vtkAbstractArray* array, const ArrayInfo& info) {
  vtkDataSetAttributes* attributes = ArraysOn(data, info.OnCells);
  SetRoles(attributes, attributes->AddArray(array), info.Roles);
}

vtkSmartPointer<vtkDataSet> EmptyLike(vtkDataSet* model) {
  auto data = vtk::TakeSmartPointer(model->NewInstance());
  data->CopyStructure(model);
  for (const bool onCells : {false, true}) {
    ArraysOn(data, onCells)->Initialize(); // the structure may include blanking
  }
  data->GetFieldData()->PassData(model->GetFieldData());
  return data;
}

vtkSmartPointer<vtkDataSet> WithOnly(vtkDataSet* block, const std::vector<ArrayInfo>& arrays) {
  auto part = EmptyLike(block);
  for (const ArrayInfo& info : arrays) {
    vtkDataSetAttributes* attributes = ArraysOn(block, info.OnCells);
    for (int i = 0; i < attributes->GetNumberOfArrays(); ++i) {
      vtkAbstractArray* array = attributes->GetAbstractArray(i);
      if (info.Matches({std::string(NameOf(array)),
                        info.OnCells,
                        array->GetDataType(),
                        array->GetNumberOfComponents(),
                        0,
                        {}})) {
        AddArray(part, array, info);
        break;
      }
    }
  }
  PassGhosts(block, part);
  return part;
}

} // namespace

const PartitionedDataset& Grids::One() const {
  if (All.size() > 1) {
    throw Error("The blocks of the input are not one grid: ", WhySeveral,
                ". Choose one with Extract Block, or make one image of them with GPU Resample To "
                "Image and open boundaries.");
  }
  return All.front();
}

void Grids::RequireApart() const {
  std::vector<Grid::Box> boxes;
  for (const PartitionedDataset& dataset : All) {
    const Grid grid = GridOf(dataset.Shape(), {});
    const Grid::Box box = grid.Bounds();
    for (const Grid::Box& other : boxes) {
      bool touches = box.Low != other.Low || box.High != other.High;
      for (int a = 0; a < 3; ++a) { // with one cell between them they may be halves of one field
        const double gap = Max(box.Low[a] - other.High[a], other.Low[a] - box.High[a]);
        touches = touches && gap <= (box.Low[a] < box.High[a] ? grid.CellDiagonal() : 0);
      }
      if (touches) {
        One();
      }
    }
    boxes.push_back(box);
  }
}

Grid::Box Grids::Bounds() const {
  Grid::Box all{{Infinity, Infinity, Infinity}, {-Infinity, -Infinity, -Infinity}};
  for (const PartitionedDataset& dataset : All) {
    const Grid grid = GridOf(dataset.Shape(), {});
    grid.Validate();
    const Grid::Box box = grid.Bounds();
    all = {MakeVec<3>([&](int a) { return Min(all.Low[a], box.Low[a]); }),
           MakeVec<3>([&](int a) { return Max(all.High[a], box.High[a]); })};
  }
  return all;
}

Grids PartitionedDataset::In(vtkDataObject* input, Communicator& comm, JoinCache* cache) {
  if (comm.IsSerial() && vtkCompositeDataSet::SafeDownCast(input) == nullptr) {
    if (cache != nullptr) {
      *cache = {};
    }
    return {{PartitionedDataset(RequireGrid(input))}, {}, {}};
  }
  std::vector<vtkDataSet*> own = GridsAmong(input);
  std::vector<BlockInfo> infos = DescribeBlocks(own, comm);
  if (vtkCompositeDataSet::SafeDownCast(input) == nullptr) {
    DropBareFaces(infos);
    if (std::none_of(infos.begin(), infos.end(),
                     [&](const BlockInfo& piece) { return piece.Rank == comm.Rank(); })) {
      own.clear();
    }
  }
  if (infos.empty()) {
    throw Error("The input has no points. Check that the reader could read its file.");
  }
  Grids grids;
  const std::vector<ArrayInfo> arrays = CommonArrays(infos, grids.LeftOut);
  if (!grids.LeftOut.empty()) {
    grids.LeftOut =
        Concat("Arrays that are not in every block, with one type, are left out: ", grids.LeftOut,
               ". Remove them with Pass Arrays to silence this.");
  }
  try {
    grids.All.push_back({infos, arrays, own, comm, cache});
  } catch (const BlocksDoNotFit& reason) {
    grids.WhySeveral = reason.what();
    auto next = own.begin();
    for (BlockInfo info : infos) {
      info.Own = {{}, MakeVec<3>([&](int a) { return Max(1, info.Points[a] - 1); })};
      grids.All.push_back(
          {{info},
           arrays,
           info.Rank == comm.Rank() ? std::vector{*next++} : std::vector<vtkDataSet*>(),
           comm,
           nullptr});
    }
  }
  return grids;
}

PartitionedDataset::PartitionedDataset(const std::vector<BlockInfo>& infos,
                                       const std::vector<ArrayInfo>& arrays,
                                       std::vector<vtkDataSet*> own, const Communicator& comm,
                                       JoinCache* cache)
    : Originals(std::move(own)), IsOnRanks(!comm.IsSerial()), Cache(cache) {
  BlockFit fit = FitTogether(infos);
  Outline = fit.Shape;
  Layout = std::move(fit.Layout);
  Outline->GetInformation()->Set(OutlineKey(), 1);
  for (const ArrayInfo& info : arrays) {
    const auto array = vtk::TakeSmartPointer(vtkAbstractArray::CreateArray(info.Type));
    array->SetName(info.Name.empty() ? nullptr : info.Name.c_str());
    array->SetNumberOfComponents(info.Components);
    for (std::size_t c = 0; c < info.ComponentNames.size(); ++c) {
      array->SetComponentName(static_cast<vtkIdType>(c), info.ComponentNames[c].c_str());
    }
    AddArray(Outline, array, info);
  }
  for (vtkDataSet* block : Originals) {
    Parts.push_back(WithOnly(block, arrays));
  }
  if (!Parts.empty()) {
    Outline->GetFieldData()->PassData(Parts.front()->GetFieldData());
  }
  if (IsOnRanks || Parts.size() == 1) {
    Whole = IsOnRanks ? Outline : Parts.front();
  }
}

bool PartitionedDataset::HasValues(vtkDataSet* data) {
  return data->GetInformation()->Has(OutlineKey()) == 0;
}

vtkDataSet* PartitionedDataset::Data() const {
  if (Whole) {
    return Whole;
  }
  JoinCache unkept;
  JoinCache& cache = Cache != nullptr ? *Cache : unkept;
  std::vector<vtkMTimeType> signature;
  signature.reserve(Originals.size());
  for (vtkDataSet* block : Originals) {
    signature.push_back(block->GetMTime());
  }
  if (signature != cache.Signature) {
    cache = {};
    cache = {signature, Join(), {}};
  }
  return Whole = cache.Joined;
}

vtkSmartPointer<vtkDataSet> PartitionedDataset::Join() const {
  auto whole = EmptyLike(Outline);
  Context host;
  for (const Association association : {Association::Points, Association::Cells}) {
    const bool onCells = association == Association::Cells;
    const IndexBox all{{}, GridOf(Outline, {}).Size(association)};
    const Redistribution redistribution(host.Ranks(), Layout->Sources(association),
                                        {ArrayExtent::Over(all, all, 0)});
    // `arrayOf` gives null for a block whose values are all 0.
    const auto join = [&](vtkDataArray* model, const auto& arrayOf) {
      ArrayImporter importer;
      std::vector<const void*> sources(Parts.size());
      for (std::size_t b = 0; b < Parts.size(); ++b) {
        if (vtkDataArray* array = arrayOf(ArraysOn(Parts[b], onCells))) {
          const ArrayView view = importer.View(array);
          RequireTuples(view, Layout->NodesOf(Layout->Pieces()[b].Held, association).Size());
          sources[b] = view.Values.Data;
        }
      }
      return ExportLike(std::move(redistribution.Make(host, Layout->SourceArrays(0, sources),
                                                      importer.View(model))[0]),
                        model);
    };

    vtkDataSetAttributes* models = ArraysOn(Outline, onCells);
    vtkDataSetAttributes* joined = ArraysOn(whole, onCells);
    for (int i = 0; i < models->GetNumberOfArrays(); ++i) {
      vtkSmartPointer<vtkAbstractArray> array = models->GetAbstractArray(i);
      const unsigned roles = RolesOf(models, array);
      if (auto* numbers = vtkDataArray::SafeDownCast(array)) {
        array = join(numbers, [&](vtkDataSetAttributes* part) { return part->GetArray(i); });
      }
      SetRoles(joined, joined->AddArray(array), roles);
    }
    const auto ghostsIn = [](vtkDataSetAttributes* part) {
      return vtkUnsignedCharArray::SafeDownCast(
          part->GetAbstractArray(vtkDataSetAttributes::GhostArrayName()));
    };
    const auto ghosted = std::find_if(Parts.begin(), Parts.end(), [&](vtkDataSet* part) {
      return ghostsIn(ArraysOn(part, onCells)) != nullptr;
    });
    if (ghosted != Parts.end()) {
      joined->AddArray(join(ghostsIn(ArraysOn(*ghosted, onCells)), ghostsIn));
    }
  }
  return whole;
}

std::shared_ptr<const Pieces>
PartitionedDataset::Split(const std::function<DataSet(vtkDataSet*)>& read) const {
  if (!IsOnRanks) {
    return nullptr;
  }
  auto pieces =
      std::make_shared<Pieces>(Pieces{*Layout, {}, Cache != nullptr ? &Cache->Blocks : nullptr});
  for (vtkDataSet* part : Parts) {
    pieces->Mine.push_back(read(part));
  }
  return pieces;
}

std::vector<HostArray> PartitionedDataset::Distribute(Context& context, HostArray result,
                                                      const std::vector<ArrayExtent>& layout,
                                                      Association association) const {
  std::vector<HostArray> arrays;
  if (!IsOnRanks && Originals.size() == 1) {
    arrays.push_back(std::move(result));
    return arrays;
  }
  arrays = Redistribution(context.Ranks(), layout, Layout->Targets(association))
               .Make(context, {result.Memory.get()}, result.View());
  for (HostArray& array : arrays) {
    MeasureRangesOnHost(context, array);
  }
  return arrays;
}

} // namespace cudaflow::bridge
