#include "Analyses/InterpolatedCursor.h"
#include "Field/MeshEvaluator.h"
#include "Field/UniformEvaluator.h"
#include "Field/Voxels.h"
#include "Particles/ParticleKernels.h"
#include "Runtime/Cuda/GpuKernel.cuh"

#define INSTANTIATE_FOR_EACH_SCHEME(...)                                                           \
  template struct GpuKernel<AdvanceParticles<__VA_ARGS__, FixedStepScheme>>;                       \
  template struct GpuKernel<AdvanceParticles<__VA_ARGS__, CashKarpScheme>>

namespace cudaflow {

INSTANTIATE_FOR_EACH_SCHEME(EvenVelocity<TextureVoxels<float, 3>, float>);
INSTANTIATE_FOR_EACH_SCHEME(EvenVelocity<TextureVoxels<float, 3>, double>);
INSTANTIATE_FOR_EACH_SCHEME(EvenVelocity<TextureVoxels<double, 3>, double>);
INSTANTIATE_FOR_EACH_SCHEME(SteadyVelocity<TextureVoxels<float, 3>, float>);
INSTANTIATE_FOR_EACH_SCHEME(SteadyVelocity<TextureVoxels<float, 3>, double>);
INSTANTIATE_FOR_EACH_SCHEME(SteadyVelocity<TextureVoxels<double, 3>, double>);
INSTANTIATE_FOR_EACH_SCHEME(SteadyVelocity<LinearVoxels<AnyValues, 3>, double>);
INSTANTIATE_FOR_EACH_SCHEME(InterpolatedVelocity<TextureVoxels<float, 3>>);
INSTANTIATE_FOR_EACH_SCHEME(InterpolatedVelocity<TextureVoxels<double, 3>>);
INSTANTIATE_FOR_EACH_SCHEME(InterpolatedVelocity<LinearVoxels<AnyValues, 3>>);

} // namespace cudaflow
