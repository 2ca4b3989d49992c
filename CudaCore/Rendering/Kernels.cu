#include "Rendering/RasterKernels.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

template struct GpuKernel<WriteVertices>;
template struct GpuKernel<ClearPixels>;
template struct GpuKernel<RasterizeSegments>;

} // namespace cudaflow
