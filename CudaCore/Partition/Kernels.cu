#include "Partition/CopyBox.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

template struct GpuKernel<CopyBox>;

} // namespace cudaflow
