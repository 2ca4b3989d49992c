#include "Runtime/Cuda/GpuKernel.cuh"
#include "Sampling/InterpolateField.h"

namespace cudaflow {

template struct GpuKernel<MarkValidProbes>;
template struct GpuKernel<InterpolateField<TextureVoxels<float, 1>>>;
template struct GpuKernel<InterpolateField<TextureVoxels<float, 3>>>;
template struct GpuKernel<InterpolateField<TextureVoxels<double, 3>>>;
template struct GpuKernel<InterpolateField<LinearVoxels<AnyValues, 1>>>;
template struct GpuKernel<InterpolateField<LinearVoxels<AnyValues, 3>>>;

} // namespace cudaflow
