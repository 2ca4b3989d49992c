#include "Field/AnyGridEvaluator.h"
#include "Field/CurvilinearEvaluator.h"
#include "Field/WalkEvaluator.h"
#include "Particles/CrossingRecorder.h"
#include "Particles/StepperLaunch.h"
#include "Particles/TangentRecorder.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

// These keep a chart beside their cell, and need all the registers that a thread can have.
template <class Stepper, class Observer>
inline constexpr bool IsDivergent<AdvanceParticles<Stepper, Observer>> = true;

template <class Evaluator, class Scheme, class Observer = AnyRecorder>
using AnyStreamlines =
    AdvanceParticles<StreamlineStepper<CurvilinearEvaluator<Evaluator>, Scheme>, Observer>;
template <class Evaluator>
using AnyPaths = AdvanceParticles<TimeStepper<CurvilinearEvaluator<Evaluator>>, AnyRecorder>;

template struct GpuKernel<AnyStreamlines<AnyGridEvaluator, FixedStepScheme>>;
template struct GpuKernel<AnyStreamlines<AnyGridEvaluator, CashKarpScheme>>;
template struct GpuKernel<AnyStreamlines<AnyGridEvaluator, FixedStepScheme, TangentRecorder>>;
template struct GpuKernel<AnyStreamlines<AnyGridEvaluator, CashKarpScheme, TangentRecorder>>;
template struct GpuKernel<AnyStreamlines<WalkEvaluator<1>, FixedStepScheme>>;
template struct GpuKernel<AnyStreamlines<WalkEvaluator<1>, CashKarpScheme>>;
template struct GpuKernel<AnyPaths<TemporalEvaluator<AnyGridEvaluator>>>;
template struct GpuKernel<AnyPaths<WalkEvaluator<2>>>;

} // namespace cudaflow
