#include "Bridge/PartitionedDataset.h"

#include "Bridge/Attributes.h"
#include "Bridge/Blanking.h"
#include "Bridge/BlockFit.h"
#include "Bridge/Geometry.h"

#include <vtkDataSetAttributes.h>
#include <vtkPolyData.h>

namespace cudaflow::bridge {
namespace {

vtkDataSetAttributes* ArraysOn(vtkDataSet* data, bool onCells) {
  return AttributesOf(data, onCells ? Association::Cells : Association::Points);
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
        vtkSmartPointer<vtkAbstractArray> own = array;
        if (array->GetDataType() != info.Type) {
          own = vtk::TakeSmartPointer(vtkAbstractArray::CreateArray(info.Type));
          own->DeepCopy(array);
        }
        AddArray(part, own, info);
        break;
      }
    }
  }
  PassGhosts(block, part);
  return part;
}

} // namespace

PartitionedDataset::PartitionedDataset(vtkDataSet* whole)
    : Shape(whole),
      Tiles(PartitionedGrid::Whole({{GridOf(whole)}, {}}).Layout), Originals{whole}, Pieces{whole} {
}

PartitionedDataset::PartitionedDataset(const std::vector<BlockInfo>& blocks,
                                       const std::vector<ArrayInfo>& arrays,
                                       std::vector<vtkDataSet*> own, const Communicator& comm,
                                       std::optional<JoinedMesh> joined)
    : Joined(std::move(joined)), Originals(std::move(own)), IsDistributed(!comm.IsSerial()) {
  if (Joined) {
    Shape = vtkSmartPointer<vtkPolyData>::New();
    Tiles = PartitionedGrid::Whole({{Geometry()}, {}}).Layout;
  } else {
    BlockFit fit = FitTogether(blocks);
    Shape = fit.Shape;
    Tiles = std::make_shared<Tiling>(std::move(fit.Layout));
  }
  for (const ArrayInfo& info : arrays) {
    const auto array = vtk::TakeSmartPointer(vtkAbstractArray::CreateArray(info.Type));
    array->SetName(info.Name.empty() ? nullptr : info.Name.c_str());
    array->SetNumberOfComponents(info.Components);
    for (std::size_t c = 0; c < info.ComponentNames.size(); ++c) {
      array->SetComponentName(static_cast<vtkIdType>(c), info.ComponentNames[c].c_str());
    }
    AddArray(Shape, array, info);
  }
  const auto isSame = [](const ArrayInfo& a, const ArrayInfo& b) {
    return a.Matches(b) && a.Type == b.Type && a.Roles == b.Roles;
  };
  auto next = Originals.begin();
  for (const BlockInfo& block : blocks) {
    if (block.Rank == comm.Rank()) {
      const bool hasJustThose = std::equal(arrays.begin(), arrays.end(), block.Arrays.begin(),
                                           block.Arrays.end(), isSame);
      Pieces.push_back(hasJustThose ? vtkSmartPointer<vtkDataSet>(*next) : WithOnly(*next, arrays));
      ++next;
    }
  }
  if (!Pieces.empty()) {
    Shape->GetFieldData()->PassData(Pieces.front()->GetFieldData());
  }
  if (IsOnePiece()) {
    Shape = Pieces.front();
  }
}

Grid PartitionedDataset::Geometry() const {
  return Joined ? Joined->Explicit->Outline : GridOf(Shape);
}

PartitionedGrid PartitionedDataset::Import(Grid geometry, const FieldReader& fieldsOf,
                                           const std::function<Mesh(vtkDataSet*)>& meshOf,
                                           ArrayImporter& importer) const {
  PartitionedGrid grid{std::move(geometry), fieldsOf(Shape), Tiles, {}, IsDistributed};
  for (vtkDataSet* piece : Pieces) {
    grid.Pieces.push_back({meshOf(piece), piece == Shape ? grid.Fields : fieldsOf(piece)});
    for (const Field& field : Joined ? grid.Pieces.back().Fields : std::vector<Field>()) {
      RequireTuples(field.Array, CountOf(piece, field.At));
    }
  }
  return Joined ? PartitionedGrid::Whole(Joined->Join(grid.Fields, grid.Pieces, importer)) : grid;
}

} // namespace cudaflow::bridge
