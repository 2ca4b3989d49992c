#include "Particles/AdvanceVariants.h"
#include "Particles/TrailKernels.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

CUDAFLOW_INSTANTIATE_ADVANCE(TrailRecorder);

} // namespace cudaflow
