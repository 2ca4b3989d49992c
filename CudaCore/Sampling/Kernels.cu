#include "Runtime/Cuda/GpuKernel.cuh"
#include "Sampling/SampleKernels.h"

namespace cudaflow {

#define INSTANTIATE_SAMPLING(...)                                                                  \
  template struct GpuKernel<SampleField<__VA_ARGS__, true>>;                                       \
  template struct GpuKernel<SampleField<__VA_ARGS__, false>>

INSTANTIATE_SAMPLING(TextureVoxels<float, 1>);
INSTANTIATE_SAMPLING(TextureVoxels<float, 3>);
INSTANTIATE_SAMPLING(TextureVoxels<double, 3>);
INSTANTIATE_SAMPLING(LinearVoxels<AnyValues, 1>);
INSTANTIATE_SAMPLING(LinearVoxels<AnyValues, 3>);

} // namespace cudaflow
