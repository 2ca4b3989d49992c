#include "Field/HintEvaluator.h"
#include "Field/WalkEvaluator.h"
#include "Particles/CellRateKernel.h"
#include "Particles/StepperLaunch.h"
#include "Particles/TrailKernels.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

template struct GpuKernel<
    AdvanceInTurns<StreamlineStepper<HintEvaluator<1>, FixedStepScheme>,
                   StreamlineStepper<WalkEvaluator<1>, FixedStepScheme>, TrailRecorder>>;
template struct GpuKernel<
    AdvanceInTurns<StreamlineStepper<HintEvaluator<1>, CashKarpScheme>,
                   StreamlineStepper<WalkEvaluator<1>, CashKarpScheme>, TrailRecorder>>;
template struct GpuKernel<
    AdvanceInTurns<TimeStepper<HintEvaluator<2>>, TimeStepper<WalkEvaluator<2>>, TrailRecorder>>;
template struct GpuKernel<SquaredRateInCells>;

} // namespace cudaflow
