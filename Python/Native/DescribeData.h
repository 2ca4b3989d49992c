#pragma once

#include "Messages.h"

class vtkDataObject;

namespace cudaflow::python {

/// Of an output, as cudaflow/_vtk_data.py and cudaflow/_results.py read it. The addresses in it
/// hold while the output is unchanged.
/// Unless it `hasOwnGeometry`, that is an input's, which Python has.
Json Describe(vtkDataObject* output, bool hasOwnGeometry);

} // namespace cudaflow::python
