#include "Field/HintEvaluator.h"
#include "Field/WalkEvaluator.h"
#include "Particles/CellRateKernel.h"
#include "Particles/StepperLaunch.h"
#include "Particles/TrailKernels.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

template <class Scheme, CellShape Common = CellShape::Empty>
using Streamlines = AdvanceInTurns<StreamlineStepper<HintEvaluator<1, Common>, Scheme>,
                                   StreamlineStepper<WalkEvaluator<1>, Scheme>, TrailRecorder>;

template struct GpuKernel<Streamlines<FixedStepScheme>>;
template struct GpuKernel<Streamlines<FixedStepScheme, CellShape::Hexahedron>>;
template struct GpuKernel<Streamlines<FixedStepScheme, CellShape::Tetra>>;
template struct GpuKernel<Streamlines<CashKarpScheme>>;
template struct GpuKernel<Streamlines<CashKarpScheme, CellShape::Hexahedron>>;
template struct GpuKernel<Streamlines<CashKarpScheme, CellShape::Tetra>>;
template struct GpuKernel<
    AdvanceInTurns<TimeStepper<HintEvaluator<2>>, TimeStepper<WalkEvaluator<2>>, TrailRecorder>>;
template struct GpuKernel<SquaredRateInCells>;

} // namespace cudaflow
