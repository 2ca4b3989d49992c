#include "Bridge/Mosaic.h"

#include "Blocks/Transfer.h"
#include "Bridge/ArrayExport.h"
#include "Bridge/Attributes.h"
#include "Bridge/Blanking.h"
#include "Bridge/Geometry.h"
#include "Field/Ranges.h"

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
std::vector<ArraySurvey> CommonArrays(const std::vector<BlockSurvey>& blocks,
                                      std::string& leftOut) {
  const auto isIn = [](const std::vector<ArraySurvey>& arrays, const ArraySurvey& array) {
    return std::any_of(arrays.begin(), arrays.end(),
                       [&](const ArraySurvey& other) { return other.Matches(array); });
  };
  std::vector<ArraySurvey> common;
  for (const ArraySurvey& array : blocks.front().Arrays) {
    if (!isIn(common, array) &&
        std::all_of(blocks.begin(), blocks.end(),
                    [&](const BlockSurvey& block) { return isIn(block.Arrays, array); })) {
      common.push_back(array);
    }
  }
  std::set<std::string> names;
  for (const BlockSurvey& block : blocks) {
    for (const ArraySurvey& array : block.Arrays) {
      if (!isIn(common, array) && names.insert(array.Name).second) {
        leftOut += Concat(leftOut.empty() ? "" : ", ", '"', array.Name, '"');
      }
    }
  }
  return common;
}

void AddArray(vtkDataSet* data, vtkAbstractArray* array, const ArraySurvey& survey) {
  vtkDataSetAttributes* attributes = ArraysOn(data, survey.OnCells);
  SetRoles(attributes, attributes->AddArray(array), survey.Roles);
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

vtkSmartPointer<vtkDataSet> WithOnly(vtkDataSet* block, const std::vector<ArraySurvey>& arrays) {
  auto part = EmptyLike(block);
  for (const ArraySurvey& survey : arrays) {
    vtkDataSetAttributes* attributes = ArraysOn(block, survey.OnCells);
    for (int i = 0; i < attributes->GetNumberOfArrays(); ++i) {
      vtkAbstractArray* array = attributes->GetAbstractArray(i);
      if (survey.Matches({std::string(NameOf(array)),
                          survey.OnCells,
                          array->GetDataType(),
                          array->GetNumberOfComponents(),
                          0,
                          {}})) {
        AddArray(part, array, survey);
        break;
      }
    }
  }
  PassGhosts(block, part);
  return part;
}

} // namespace

const Mosaic& Grids::One() const {
  if (All.size() > 1) {
    throw Error("The blocks of the input are not one grid: ", WhySeveral,
                ". Choose one with Extract Block, or make one image of them with GPU Resample To "
                "Image and open boundaries.");
  }
  return All.front();
}

void Grids::RequireApart() const {
  std::vector<Grid::Box> boxes;
  for (const Mosaic& mosaic : All) {
    const Grid grid = GridOf(mosaic.Shape(), {});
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
  for (const Mosaic& mosaic : All) {
    const Grid grid = GridOf(mosaic.Shape(), {});
    grid.Validate();
    const Grid::Box box = grid.Bounds();
    all = {MakeVec<3>([&](int a) { return Min(all.Low[a], box.Low[a]); }),
           MakeVec<3>([&](int a) { return Max(all.High[a], box.High[a]); })};
  }
  return all;
}

Grids Mosaic::In(vtkDataObject* input, Team& team, MosaicCache* cache) {
  if (team.IsAlone() && vtkCompositeDataSet::SafeDownCast(input) == nullptr) {
    if (cache != nullptr) {
      *cache = {};
    }
    return {{Mosaic(RequireGrid(input))}, {}, {}};
  }
  std::vector<vtkDataSet*> own = GridsAmong(input);
  std::vector<BlockSurvey> surveys = SurveyBlocks(own, team);
  if (vtkCompositeDataSet::SafeDownCast(input) == nullptr) {
    DropBareFaces(surveys);
    if (std::none_of(surveys.begin(), surveys.end(),
                     [&](const BlockSurvey& piece) { return piece.Rank == team.Rank(); })) {
      own.clear();
    }
  }
  if (surveys.empty()) {
    throw Error("The input has no points. Check that the reader could read its file.");
  }
  Grids grids;
  const std::vector<ArraySurvey> arrays = CommonArrays(surveys, grids.LeftOut);
  if (!grids.LeftOut.empty()) {
    grids.LeftOut =
        Concat("Arrays that are not in every block, with one type, are left out: ", grids.LeftOut,
               ". Remove them with Pass Arrays to silence this.");
  }
  try {
    grids.All.push_back({surveys, arrays, own, team, cache});
  } catch (const Misfit& misfit) {
    grids.WhySeveral = misfit.what();
    auto next = own.begin();
    for (BlockSurvey survey : surveys) {
      survey.Own = {{}, MakeVec<3>([&](int a) { return Max(1, survey.Points[a] - 1); })};
      grids.All.push_back(
          {{survey},
           arrays,
           survey.Rank == team.Rank() ? std::vector{*next++} : std::vector<vtkDataSet*>(),
           team,
           nullptr});
    }
  }
  return grids;
}

Mosaic::Mosaic(const std::vector<BlockSurvey>& surveys, const std::vector<ArraySurvey>& arrays,
               std::vector<vtkDataSet*> own, const Team& team, MosaicCache* cache)
    : Originals(std::move(own)), IsOnRanks(!team.IsAlone()), Cache(cache) {
  BlockFit fit = FitTogether(surveys);
  Outline = fit.Shape;
  Layout = std::move(fit.Layout);
  Outline->GetInformation()->Set(OutlineKey(), 1);
  for (const ArraySurvey& survey : arrays) {
    const auto array = vtk::TakeSmartPointer(vtkAbstractArray::CreateArray(survey.Type));
    array->SetName(survey.Name.empty() ? nullptr : survey.Name.c_str());
    array->SetNumberOfComponents(survey.Components);
    for (std::size_t c = 0; c < survey.ComponentNames.size(); ++c) {
      array->SetComponentName(static_cast<vtkIdType>(c), survey.ComponentNames[c].c_str());
    }
    AddArray(Outline, array, survey);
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

bool Mosaic::HasValues(vtkDataSet* data) {
  return data->GetInformation()->Has(OutlineKey()) == 0;
}

vtkDataSet* Mosaic::Data() const {
  if (Whole) {
    return Whole;
  }
  MosaicCache unkept;
  MosaicCache& cache = Cache != nullptr ? *Cache : unkept;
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

vtkSmartPointer<vtkDataSet> Mosaic::Join() const {
  auto whole = EmptyLike(Outline);
  Context host;
  for (const Centring centring : {Centring::Points, Centring::Cells}) {
    const bool onCells = centring == Centring::Cells;
    const IndexBox all{{}, GridOf(Outline, {}).Size(centring)};
    const Transfer transfer(host.Ranks(), Layout->Sources(centring), {Window::Over(all, all, 0)});
    // `arrayOf` gives null for a block whose values are all 0.
    const auto join = [&](vtkDataArray* model, const auto& arrayOf) {
      ArrayImporter importer;
      std::vector<const void*> sources(Parts.size());
      for (std::size_t b = 0; b < Parts.size(); ++b) {
        if (vtkDataArray* array = arrayOf(ArraysOn(Parts[b], onCells))) {
          const ArrayView view = importer.View(array);
          RequireTuples(view, Layout->NodesOf(Layout->Pieces()[b].Held, centring).Size());
          sources[b] = view.Values.Data;
        }
      }
      return ExportLike(
          std::move(transfer.Make(host, Layout->SourceArrays(0, sources), importer.View(model))[0]),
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
Mosaic::Split(const std::function<GridData(vtkDataSet*)>& read) const {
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

std::vector<HostArray> Mosaic::Distribute(Context& context, HostArray result,
                                          const std::vector<Window>& layout,
                                          Centring centring) const {
  std::vector<HostArray> arrays;
  if (!IsOnRanks && Originals.size() == 1) {
    arrays.push_back(std::move(result));
    return arrays;
  }
  arrays = Transfer(context.Ranks(), layout, Layout->Targets(centring))
               .Make(context, {result.Memory.get()}, result.View());
  for (HostArray& array : arrays) {
    MeasureRangesOnHost(context, array);
  }
  return arrays;
}

} // namespace cudaflow::bridge
