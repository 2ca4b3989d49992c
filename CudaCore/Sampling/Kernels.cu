#include "Field/Voxels.h"
#include "Runtime/Cuda/GpuKernel.cuh"
#include "Sampling/SampleKernels.h"

namespace cudaflow {

template struct GpuKernel<SampleField<TextureVoxels<float, 1>>>;
template struct GpuKernel<SampleField<TextureVoxels<float, 3>>>;
template struct GpuKernel<SampleField<TextureVoxels<double, 3>>>;
template struct GpuKernel<SampleField<LinearVoxels<AnyValues, 1>>>;
template struct GpuKernel<SampleField<LinearVoxels<AnyValues, 3>>>;

} // namespace cudaflow
