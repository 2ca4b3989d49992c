#pragma once

#include "Runtime/Array.h"

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

#include <string>

class vtkDataObject;
class vtkPoints;

namespace cudaflow::bridge {

/// Hands a result's memory to a standard VTK array, with no copy. The array knows its ranges, and
/// its GPU copy, if it has one, is cached for the next filter. `vtkType` tells apart types of the
/// same size, such as char and signed char.
vtkSmartPointer<vtkDataArray> Export(HostArray result, const char* name, int vtkType);

/// For a result of floats, doubles, or signed integers of 32 or 64 bits.
inline vtkSmartPointer<vtkDataArray> Export(HostArray result, const char* name) {
  const bool isWide = SizeOf(result.Type) == 8;
  const int real = isWide ? VTK_DOUBLE : VTK_FLOAT;
  const int whole = isWide ? VTK_LONG_LONG : VTK_INT;
  const int vtkType = IsReal(result.Type) ? real : whole;
  return Export(std::move(result), name, vtkType);
}

/// As Export, with the name and the component names of `model`, and its type if the result has it.
vtkSmartPointer<vtkDataArray> ExportLike(HostArray result, vtkDataArray* model);

/// A standard VTK array over memory that `owner` keeps alive. It is a Mirror.
vtkSmartPointer<vtkDataArray> Wrap(const ArrayView& values, int vtkType,
                                   std::shared_ptr<const void> owner);

vtkSmartPointer<vtkPoints> ExportPoints(HostArray result);

/// Adds one of a filter's own figures to the field data of its output.
void AddFigure(vtkDataObject* output, const char* name, const std::vector<double>& values);
void AddText(vtkDataObject* output, const char* name, const std::string& text);

} // namespace cudaflow::bridge
