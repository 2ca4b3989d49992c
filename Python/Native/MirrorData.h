#pragma once

#include "Messages.h"

#include <vtkDataObject.h>
#include <vtkSmartPointer.h>

namespace cudaflow::python {

/// An empty data object of the description's kind.
vtkSmartPointer<vtkDataObject> NewMirror(const Json& description);

/// Fills one from NewMirror, over Python's own memory. Descriptions come from cudaflow/_vtk_data.py
/// and cudaflow/_field.py.
void FillMirror(const Json& description, vtkDataObject* mirror);

} // namespace cudaflow::python
