#pragma once

#include <dlpack/dlpack.h>

class vtkDataArray;

namespace cudaflow::python {

/// Of an array on the GPU, as one row of all its values. The tensor holds the array.
DLManagedTensor* ToDlPack(vtkDataArray* array);

} // namespace cudaflow::python
