#include "Field/CellEvaluator.h"
#include "Particles/CellRateKernel.h"
#include "Particles/StepperLaunch.h"
#include "Particles/TrailKernels.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

template struct GpuKernel<
    AdvanceParticles<StreamlineStepper<CellEvaluator, FixedStepScheme>, TrailRecorder>>;
template struct GpuKernel<
    AdvanceParticles<StreamlineStepper<CellEvaluator, CashKarpScheme>, TrailRecorder>>;
template struct GpuKernel<AdvanceParticles<TimeStepper<CellEvaluator>, TrailRecorder>>;

template struct GpuKernel<SquaredRateInCells>;

} // namespace cudaflow
