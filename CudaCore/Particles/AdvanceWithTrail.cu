#include "Particles/AdvanceVariants.h"
#include "Particles/TrailKernels.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

template <class Evaluator, class Scheme>
using StreamlineKernel = AdvanceParticles<StreamlineStepper<Evaluator, Scheme>, TrailRecorder>;
template <class Evaluator>
using TimeKernel = AdvanceParticles<TimeStepper<Evaluator>, TrailRecorder>;

#define CUDAFLOW_INSTANTIATE_STEPPERS(...)                                                         \
  template struct GpuKernel<StreamlineKernel<__VA_ARGS__, FixedStepScheme>>;                       \
  template struct GpuKernel<StreamlineKernel<__VA_ARGS__, CashKarpScheme>>;                        \
  template struct GpuKernel<TimeKernel<TemporalEvaluator<__VA_ARGS__>>>

#define CUDAFLOW_INSTANTIATE_UNIFORM(...)                                                          \
  CUDAFLOW_INSTANTIATE_STEPPERS(UniformEvaluator<__VA_ARGS__>);                                    \
  template struct GpuKernel<TimeKernel<SteadyEvaluator<UniformEvaluator<__VA_ARGS__>>>>

CUDAFLOW_INSTANTIATE_UNIFORM(TextureVoxels<float, 3>, float);
CUDAFLOW_INSTANTIATE_UNIFORM(TextureVoxels<float, 3>, double);
CUDAFLOW_INSTANTIATE_UNIFORM(TextureVoxels<double, 3>, double);
CUDAFLOW_INSTANTIATE_STEPPERS(MeshEvaluator<TextureVoxels<float, 3>, float, true>);
CUDAFLOW_INSTANTIATE_STEPPERS(MeshEvaluator<TextureVoxels<float, 3>, double, true>);
CUDAFLOW_INSTANTIATE_STEPPERS(MeshEvaluator<TextureVoxels<double, 3>, double, true>);
CUDAFLOW_INSTANTIATE_STEPPERS(MeshEvaluator<LinearVoxels<AnyValues, 3>, double, true>);
CUDAFLOW_INSTANTIATE_STEPPERS(MeshEvaluator<TextureVoxels<float, 3>, double, false>);
CUDAFLOW_INSTANTIATE_STEPPERS(MeshEvaluator<TextureVoxels<double, 3>, double, false>);
CUDAFLOW_INSTANTIATE_STEPPERS(MeshEvaluator<LinearVoxels<AnyValues, 3>, double, false>);

} // namespace cudaflow
