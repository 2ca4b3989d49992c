#include "Field/Voxels.h"
#include "Runtime/Cuda/GpuKernel.cuh"
#include "Tracing/ParticleKernels.h"

namespace cudaflow {

using FloatTextureInSingle = SteadyVelocity<TextureVoxels<float, 3>, float>;
using FloatTexture = SteadyVelocity<TextureVoxels<float, 3>, double>;
using DoubleTexture = SteadyVelocity<TextureVoxels<double, 3>, double>;
using AnyArray = SteadyVelocity<LinearVoxels<AnyValues, 3>, double>;

template struct GpuKernel<AdvanceParticles<FloatTextureInSingle, FixedStepScheme>>;
template struct GpuKernel<AdvanceParticles<FloatTextureInSingle, CashKarpScheme>>;
template struct GpuKernel<AdvanceParticles<FloatTexture, FixedStepScheme>>;
template struct GpuKernel<AdvanceParticles<FloatTexture, CashKarpScheme>>;
template struct GpuKernel<AdvanceParticles<DoubleTexture, FixedStepScheme>>;
template struct GpuKernel<AdvanceParticles<DoubleTexture, CashKarpScheme>>;
template struct GpuKernel<AdvanceParticles<AnyArray, FixedStepScheme>>;
template struct GpuKernel<AdvanceParticles<AnyArray, CashKarpScheme>>;

} // namespace cudaflow
