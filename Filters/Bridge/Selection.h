#pragma once

#include "Bridge/ArrayImport.h"

#include <string>

class vtkAlgorithm;
class vtkDataSet;
class vtkDataSetAttributes;
class vtkInformation;

namespace cudaflow::bridge {

/// A property's value, unless it is not set. ParaView's XML has no NaN, and gives 1e299 for that.
inline double ValueOr(double value, double otherwise) {
  return std::isnan(value) || std::abs(value) == 1e299 ? otherwise : value;
}

vtkDataSetAttributes* AttributesOf(vtkDataSet* data, Association association);

Index CountOf(vtkDataSet* data, Association association);

/// A sentence for an error message.
std::string ListArrays(vtkDataSet* data);

struct ChosenArray {
  vtkDataArray* Array = nullptr;
  Association At = Association::Points;
};

/// The array that SetInputArrayToProcess named, or none if it named none. Throws Error if the
/// array is gone. `property` is the panel's name for the choice.
ChosenArray FindChosenArray(vtkDataSet* data, vtkInformation* choice, const char* property);

/// As FindChosenArray, by name. An array of the other association is the second choice.
ChosenArray FindNamedArray(vtkDataSet* data, const std::string& name, Association association,
                           const char* property);

/// Whether SetInputArrayToProcess named an array.
bool IsChosen(vtkInformation* choice);

/// ParaView looks the chosen arrays up ahead of a filter, to convert them, and crashes if it comes
/// to an array with no name on the way. This keeps from it the choices that would lead there.
void GuardChoices(vtkAlgorithm* algorithm);

/// As FindChosenArray, for an array that must have one component.
ChosenArray FindChosenScalars(vtkDataSet* data, vtkInformation* choice, const char* property);

struct ChosenVectors {
  std::array<Column, 3> Columns;
  Association At;
};

/// The vector field that the choices Vectors, Component X, Component Y and Component Z describe.
/// With none made, it is the active vectors, or else the first array of three or two components.
ChosenVectors FindVectors(vtkDataSet* data, const Grid& grid,
                          const std::array<vtkInformation*, 4>& choices);
/// Whether that would succeed.
bool HasVectors(vtkDataSet* data, const std::array<vtkInformation*, 4>& choices);

} // namespace cudaflow::bridge
