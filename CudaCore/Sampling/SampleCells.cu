#include "Runtime/Cuda/GpuKernel.cuh"
#include "Sampling/CellSampleKernels.h"

namespace cudaflow {

template struct GpuKernel<LocateRuns>;
template struct GpuKernel<SnapToCells>;
template struct GpuKernel<SampleCellField>;

} // namespace cudaflow
