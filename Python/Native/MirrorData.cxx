#include "MirrorData.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Attributes.h"
#include "Bridge/Mirror.h"
#include "Lifetimes.h"

#include <vtkCellArray.h>
#include <vtkDataSetAttributes.h>
#include <vtkExplicitStructuredGrid.h>
#include <vtkIdTypeArray.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStringArray.h>
#include <vtkStructuredGrid.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

namespace cudaflow::python {
namespace {

struct MirrorDetails : bridge::Mirror {
  /// For messages, which name the class that the user has.
  std::string ClassName;
  /// Empty unless the other side has them ready.
  std::vector<double> KnownBounds;
};

template <class Base>
class Mirrored : public Base, public MirrorDetails {
public:
  template <class Class = Mirrored>
  static vtkSmartPointer<Class> Make() {
    auto* object = new Class;
    object->InitializeObjectBase();
    return vtk::TakeSmartPointer(object);
  }

protected:
  const char* GetClassNameInternal() const override {
    return ClassName.empty() ? Base::GetClassNameInternal() : ClassName.c_str();
  }

  vtkObjectBase* NewInstanceInternal() const override {
    auto* object = new Mirrored;
    object->InitializeObjectBase();
    object->ClassName = ClassName;
    return object;
  }
};

/// A block of a mesh is asked for its bounds in each update, which must not scan its points.
template <class Base>
class MirroredPointSet final : public Mirrored<Base> {
public:
  void ComputeBounds() override {
    this->KnownBounds.empty() ? Base::ComputeBounds()
                              : void(std::copy_n(this->KnownBounds.begin(), 6, this->Bounds));
  }
};

template <class Base>
vtkSmartPointer<vtkDataObject> MakeData() {
  using Class = std::conditional_t<std::is_base_of_v<vtkPointSet, Base>, MirroredPointSet<Base>,
                                   Mirrored<Base>>;
  return Mirrored<Base>::template Make<Class>();
}

vtkSmartPointer<vtkObject> OriginalIn(const Json& description) {
  const Json& original = Optional(description, "original");
  return original.is_null() ? nullptr : OriginalFor(original.at(0), original.at(1));
}

vtkSmartPointer<vtkDataArray> NumbersIn(const Json& description) {
  if (description.is_null()) {
    return nullptr;
  }
  auto array = bridge::Wrap({{PointerIn<void>(description.at("address"))},
                             description.at("components"),
                             description.at("tuples"),
                             {},
                             description.value("gpu", false)},
                            description.at("type"), Borrow(description.at("token")));
  dynamic_cast<bridge::Mirror&>(*array).Original = OriginalIn(description);
  return array;
}

/// Only a single text comes along, since filters read none but units.
vtkSmartPointer<vtkAbstractArray> TextIn(const Json& description) {
  const auto array = Mirrored<vtkStringArray>::Make();
  array->SetNumberOfComponents(description.at("components"));
  if (description.contains("text")) {
    array->InsertNextValue(description["text"].get<std::string>());
  }
  array->Owner = Borrow(description.at("token"));
  return array;
}

void AddArrays(const Json& descriptions, vtkFieldData* arrays) {
  for (const Json& description : descriptions) {
    const auto array = description.contains("address")
                           ? vtkSmartPointer<vtkAbstractArray>(NumbersIn(description))
                           : TextIn(description);
    if (const Json& name = description.at("name"); !name.is_null()) {
      array->SetName(name.get<std::string>().c_str());
    }
    for (const auto& [component, name] : Optional(description, "component_names").items()) {
      array->SetComponentName(std::stoi(component), name.get<std::string>().c_str());
    }
    const int index = arrays->AddArray(array);
    if (auto* attributes = vtkDataSetAttributes::SafeDownCast(arrays)) {
      bridge::SetRoles(attributes, index, description.value("roles", 0U));
    }
  }
}

vtkSmartPointer<vtkCellArray> CellsIn(const Json& description) {
  if (description.is_null()) {
    return nullptr;
  }
  const auto cells = Mirrored<vtkCellArray>::Make();
  const std::array arrays{NumbersIn(description.at(0)), NumbersIn(description.at(1))};
  cells->SetData(arrays[0], arrays[1]); // which shares their memory, but does not hold them
  cells->Owner = std::make_shared<std::decay_t<decltype(arrays)>>(arrays);
  return cells;
}

template <std::size_t N, class T = double>
std::array<T, N> Numbers(const Json& description, const char* key) {
  return description.at(key).get<std::array<T, N>>();
}

void SetPointsAndCells(const Json& description, vtkPointSet* mesh) {
  if (const auto coordinates = NumbersIn(Optional(description, "points"))) {
    const vtkNew<vtkPoints> points;
    points->SetData(coordinates);
    mesh->SetPoints(points);
  }
  const auto cells = [&](const char* key) { return CellsIn(Optional(description, key)); };
  if (auto* surface = vtkPolyData::SafeDownCast(mesh)) {
    surface->SetVerts(cells("verts"));
    surface->SetLines(cells("lines"));
    surface->SetPolys(cells("polys"));
    surface->SetStrips(cells("strips"));
  } else if (auto* curvilinear = vtkStructuredGrid::SafeDownCast(mesh)) {
    curvilinear->SetExtent(Numbers<6, int>(description, "extent").data());
  } else if (auto* grid = vtkExplicitStructuredGrid::SafeDownCast(mesh)) {
    grid->SetExtent(Numbers<6, int>(description, "extent").data());
    grid->SetCells(cells("cells"));
  } else {
    const auto numbers = [&](const char* key) { return NumbersIn(Optional(description, key)); };
    vtkUnstructuredGrid::SafeDownCast(mesh)->SetCells(
        vtkUnsignedCharArray::SafeDownCast(numbers("types")), cells("cells"),
        vtkIdTypeArray::SafeDownCast(numbers("face_locations")),
        vtkIdTypeArray::SafeDownCast(numbers("faces")));
  }
}

void SetGeometry(const Json& description, vtkDataSet* data) {
  if (auto* image = vtkImageData::SafeDownCast(data)) {
    image->SetExtent(Numbers<6, int>(description, "extent").data());
    image->SetOrigin(Numbers<3>(description, "origin").data());
    image->SetSpacing(Numbers<3>(description, "spacing").data());
    image->SetDirectionMatrix(Numbers<9>(description, "direction").data());
  } else if (auto* grid = vtkRectilinearGrid::SafeDownCast(data)) {
    grid->SetExtent(Numbers<6, int>(description, "extent").data());
    grid->SetXCoordinates(NumbersIn(description.at("x")));
    grid->SetYCoordinates(NumbersIn(description.at("y")));
    grid->SetZCoordinates(NumbersIn(description.at("z")));
  } else {
    SetPointsAndCells(description, vtkPointSet::SafeDownCast(data));
  }
}

} // namespace

vtkSmartPointer<vtkDataObject> NewMirror(const Json& description) {
  static const std::map<std::string, vtkSmartPointer<vtkDataObject> (*)()> kinds{
      {"vtkImageData", MakeData<vtkImageData>},
      {"vtkRectilinearGrid", MakeData<vtkRectilinearGrid>},
      {"vtkStructuredGrid", MakeData<vtkStructuredGrid>},
      {"vtkExplicitStructuredGrid", MakeData<vtkExplicitStructuredGrid>},
      {"vtkUnstructuredGrid", MakeData<vtkUnstructuredGrid>},
      {"vtkPolyData", MakeData<vtkPolyData>},
      {"vtkCompositeDataSet", MakeData<vtkMultiBlockDataSet>},
      {"vtkDataObject", MakeData<vtkDataObject>}};
  return kinds.at(description.at("kind"))();
}

void FillMirror(const Json& description, vtkDataObject* mirror) {
  auto& details = dynamic_cast<MirrorDetails&>(*mirror);
  details.ClassName = description.value("class", "");
  details.KnownBounds = description.value("bounds", std::vector<double>());
  details.Original = OriginalIn(description);
  if (const Json& time = Optional(description, "time"); !time.is_null()) {
    mirror->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), time.get<double>());
  }
  AddArrays(Optional(description, "field_data"), mirror->GetFieldData());
  if (auto* data = vtkDataSet::SafeDownCast(mirror)) {
    SetGeometry(description, data);
    AddArrays(Optional(description, "point_data"), data->GetAttributes(vtkDataObject::POINT));
    AddArrays(Optional(description, "cell_data"), data->GetAttributes(vtkDataObject::CELL));
  } else if (auto* blocks = vtkMultiBlockDataSet::SafeDownCast(mirror)) {
    for (const Json& block : description.at("blocks")) {
      const vtkSmartPointer<vtkDataObject> leaf = NewMirror(block);
      FillMirror(block, leaf);
      blocks->SetBlock(blocks->GetNumberOfBlocks(), leaf);
    }
  }
}

} // namespace cudaflow::python
