#include "Bridge/Selection.h"

#include <vtkAlgorithm.h>
#include <vtkCellData.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataArray.h>
#include <vtkDataSet.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkNew.h>
#include <vtkPointData.h>

namespace cudaflow::bridge {
namespace {

constexpr std::array BothAssociations{Association::Points, Association::Cells};

std::string Describe(vtkAbstractArray* array) {
  const int components = array->GetNumberOfComponents();
  return Concat('"', array->GetName() != nullptr ? array->GetName() : "", "\" (", components,
                components == 1 ? " component)" : " components)");
}

bool HasUnnamedArray(vtkDataSet* data) {
  for (const Association association : BothAssociations) {
    for (int i = 0; i < AttributesOf(data, association)->GetNumberOfArrays(); ++i) {
      if (AttributesOf(data, association)->GetArrayName(i) == nullptr) {
        return true;
      }
    }
  }
  return false;
}

ChosenArray DefaultVectors(vtkDataSet* data) {
  for (const Association association : BothAssociations) {
    if (vtkDataArray* active =
            vtkDataArray::SafeDownCast(AttributesOf(data, association)->GetVectors())) {
      return {active, association};
    }
  }
  for (const int components : {3, 2}) {
    for (const Association association : BothAssociations) {
      vtkDataSetAttributes* attributes = AttributesOf(data, association);
      for (int i = 0; i < attributes->GetNumberOfArrays(); ++i) {
        vtkDataArray* array = vtkDataArray::SafeDownCast(attributes->GetAbstractArray(i));
        if (array != nullptr && array->GetNumberOfComponents() == components) {
          return {array, association};
        }
      }
    }
  }
  throw Error("There is no vector field: choose an array of 3 or 2 components under Vectors, or "
              "scalar arrays under Component X, Y and Z. ",
              ListArrays(data));
}

/// Two components lie in the plane of a flat grid, and otherwise along x and y.
std::array<Column, 3> PlanarColumns(vtkDataArray* array, const Grid& grid) {
  int normal = 2;
  for (int a = 0; a < 3 && grid.Dimension() == 2 && !grid.IsOriented(); ++a) {
    normal = grid.Axes[a].IsFlat() ? a : normal;
  }
  std::array<Column, 3> columns;
  for (int a = 0, component = 0; a < 3; ++a) {
    columns[a] = a == normal ? Column{} : Column{array, component++};
  }
  return columns;
}

} // namespace

vtkDataSetAttributes* AttributesOf(vtkDataSet* data, Association association) {
  return data->GetAttributes(association == Association::Points ? vtkDataObject::POINT
                                                                : vtkDataObject::CELL);
}

Index CountOf(vtkDataSet* data, Association association) {
  return association == Association::Points ? data->GetNumberOfPoints() : data->GetNumberOfCells();
}

std::string ListArrays(vtkDataSet* data) {
  std::string list;
  for (const Association association : BothAssociations) {
    vtkDataSetAttributes* attributes = AttributesOf(data, association);
    for (int i = 0; i < attributes->GetNumberOfArrays(); ++i) {
      list += Concat(list.empty() ? "" : ", ", Describe(attributes->GetAbstractArray(i)),
                     association == Association::Cells ? " on cells" : "");
    }
  }
  return Concat("This input has ", list.empty() ? "no arrays" : list, '.');
}

bool IsChosen(vtkInformation* choice) {
  const char* text = choice->Get(vtkDataObject::FIELD_NAME());
  const std::string name = text != nullptr ? text : "";
  return choice->Has(vtkDataObject::FIELD_ATTRIBUTE_TYPE()) != 0 ||
         !(name.empty() || name == "None");
}

void GuardChoices(vtkAlgorithm* algorithm) {
  vtkInformationVector* choices =
      algorithm->GetInformation()->Get(vtkAlgorithm::INPUT_ARRAYS_TO_PROCESS());
  if (choices == nullptr || algorithm->GetNumberOfInputConnections(0) == 0) {
    return;
  }
  const auto hasUnnamedArray = [&] {
    const auto blocks =
        vtkCompositeDataSet::GetDataSets<vtkDataSet>(algorithm->GetInputDataObject(0, 0));
    return std::any_of(blocks.begin(), blocks.end(), HasUnnamedArray);
  };
  for (int i = 0; i < choices->GetNumberOfInformationObjects(); ++i) {
    vtkInformation* choice = choices->GetInformationObject(i);
    if (choice->Has(vtkAlgorithm::INPUT_PORT()) != 0 && (!IsChosen(choice) || hasUnnamedArray())) {
      choice->Remove(vtkAlgorithm::INPUT_PORT());
    }
  }
}

ChosenArray FindChosenArray(vtkDataSet* data, vtkInformation* choice, const char* property) {
  const bool onCells =
      choice->Get(vtkDataObject::FIELD_ASSOCIATION()) == vtkDataObject::FIELD_ASSOCIATION_CELLS;
  // Scripts often give the name alone, so the other association is tried too.
  const std::array order{BothAssociations[onCells ? 1 : 0], BothAssociations[onCells ? 0 : 1]};
  const char* text = choice->Get(vtkDataObject::FIELD_NAME());
  const std::string name = text != nullptr ? text : "";
  const bool byRole = choice->Has(vtkDataObject::FIELD_ATTRIBUTE_TYPE()) != 0;
  if (!IsChosen(choice)) {
    return {};
  }
  for (const Association association : order) {
    vtkDataSetAttributes* attributes = AttributesOf(data, association);
    if (vtkDataArray* array =
            vtkDataArray::SafeDownCast(byRole ? attributes->GetAbstractAttribute(choice->Get(
                                                    vtkDataObject::FIELD_ATTRIBUTE_TYPE()))
                                              : attributes->GetAbstractArray(name.c_str()))) {
      return {array, association};
    }
  }
  throw Error("The array ", byRole ? "" : Concat('"', name, "\" "), "chosen under ", property,
              " is not among the input's numeric arrays; choose another. ", ListArrays(data));
}

ChosenArray FindNamedArray(vtkDataSet* data, const std::string& name, Association association,
                           const char* property) {
  const vtkNew<vtkInformation> choice;
  choice->Set(vtkDataObject::FIELD_NAME(), name.c_str());
  choice->Set(vtkDataObject::FIELD_ASSOCIATION(), association == Association::Cells
                                                      ? vtkDataObject::FIELD_ASSOCIATION_CELLS
                                                      : vtkDataObject::FIELD_ASSOCIATION_POINTS);
  if (!IsChosen(choice)) {
    throw Error("An array chosen under ", property, " has no name. ", ListArrays(data));
  }
  return FindChosenArray(data, choice, property);
}

ChosenArray FindChosenScalars(vtkDataSet* data, vtkInformation* choice, const char* property) {
  const ChosenArray chosen = FindChosenArray(data, choice, property);
  if (chosen.Array != nullptr && chosen.Array->GetNumberOfComponents() != 1) {
    throw Error(property, " needs an array of 1 component, not ", Describe(chosen.Array), ". ",
                ListArrays(data));
  }
  return chosen;
}

bool HasVectors(vtkDataSet* data, const std::array<vtkInformation*, 4>& choices) {
  try {
    FindVectors(data, Grid(), choices);
    return true;
  } catch (const Error&) {
    return false;
  }
}

ChosenVectors FindVectors(vtkDataSet* data, const Grid& grid,
                          const std::array<vtkInformation*, 4>& choices) {
  constexpr std::array properties{"Component X", "Component Y", "Component Z"};
  std::array<Column, 3> columns;
  std::optional<Association> association;
  for (int c = 0; c < 3; ++c) {
    const ChosenArray scalars = FindChosenScalars(data, choices[c + 1], properties[c]);
    if (scalars.Array == nullptr) {
      continue;
    }
    if (association.value_or(scalars.At) != scalars.At) {
      throw Error("Component X, Y and Z must all be point arrays or all be cell arrays. ",
                  ListArrays(data));
    }
    columns[c].Array = scalars.Array;
    association = scalars.At;
  }
  if (association) {
    return {columns, *association};
  }

  ChosenArray chosen = FindChosenArray(data, choices[0], "Vectors");
  chosen = chosen.Array != nullptr ? chosen : DefaultVectors(data);
  switch (chosen.Array->GetNumberOfComponents()) {
  case 3:
    return {{Column{chosen.Array}}, chosen.At};
  case 2:
    return {PlanarColumns(chosen.Array, grid), chosen.At};
  default:
    throw Error("Vectors needs an array of 3 or 2 components, not ", Describe(chosen.Array),
                ". Choose another, or scalar arrays under Component X, Y and Z. ",
                ListArrays(data));
  }
}

} // namespace cudaflow::bridge
