#include "Particles/AdvanceVariants.h"
#include "Particles/CrossingRecorder.h"
#include "Particles/TangentRecorder.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

template <class T, class Scheme, class Observer>
using UniformMap =
    AdvanceParticles<StreamlineStepper<UniformEvaluator<TextureVoxels<T, 3>, double>, Scheme>,
                     Observer>;

// These keep a tangent map or a section beside their cell, and need all the registers that a thread
// can have.
template <class T, class Scheme, class Observer>
inline constexpr bool IsDivergent<UniformMap<T, Scheme, Observer>> = true;

template struct GpuKernel<UniformMap<float, FixedStepScheme, AnyRecorder>>;
template struct GpuKernel<UniformMap<float, CashKarpScheme, AnyRecorder>>;
template struct GpuKernel<UniformMap<double, FixedStepScheme, AnyRecorder>>;
template struct GpuKernel<UniformMap<double, CashKarpScheme, AnyRecorder>>;
template struct GpuKernel<UniformMap<float, FixedStepScheme, TangentRecorder>>;
template struct GpuKernel<UniformMap<float, CashKarpScheme, TangentRecorder>>;
template struct GpuKernel<UniformMap<double, FixedStepScheme, TangentRecorder>>;
template struct GpuKernel<UniformMap<double, CashKarpScheme, TangentRecorder>>;

} // namespace cudaflow
