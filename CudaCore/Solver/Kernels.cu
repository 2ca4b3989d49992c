#include "Runtime/Cuda/GpuKernel.cuh"
#include "Solver/DecompositionKernels.h"
#include "Solver/DenoiseKernels.h"
#include "Solver/MultigridKernels.h"
#include "Solver/Potential.h"
#include "Solver/PressureKernels.h"
#include "Solver/ProjectionKernels.h"
#include "Solver/SolverKernels.h"
#include "Solver/WindowKernels.h"

namespace cudaflow {

template struct GpuKernel<ClassifyNodes>;
template struct GpuKernel<CountSealedNodes>;
template struct GpuKernel<SetUpEquations>;
template struct GpuKernel<SubtractGradient>;
template struct GpuKernel<MeasureDivergence>;

template struct GpuKernel<SplitIntoParts>;
template struct GpuKernel<SetUpPotential<CorrectionSlopes>>;
template struct GpuKernel<SumOverFluid>;
template struct GpuKernel<WritePotential>;

template struct GpuKernel<AddToRate>;
template struct GpuKernel<FindPressureGradient>;
template struct GpuKernel<BorrowGradient>;
template struct GpuKernel<SetUpPotential<PressureSlopes>>;

template struct GpuKernel<BendSpline>;
template struct GpuKernel<MultiplySpline>;
template struct GpuKernel<SetUpSplineRoot>;
template struct GpuKernel<CountSamples>;
template struct GpuKernel<CompareWithMedian>;
template struct GpuKernel<CompareWithFit>;
template struct GpuKernel<WeighSamples>;
template struct GpuKernel<SetUpSpline>;
template struct GpuKernel<ScoreFit>;
template struct GpuKernel<MeasureCurvature>;
template struct GpuKernel<AverageNeighbours>;
template struct GpuKernel<CurvatureToStiffness>;
template struct GpuKernel<WriteFit>;
template struct GpuKernel<DrawSamples>;
template struct GpuKernel<GatherWindows>;

template struct GpuKernel<StartSolve>;
template struct GpuKernel<DotProduct<float>>;
template struct GpuKernel<DotProduct<double>>;
template struct GpuKernel<TurnDirection>;
template struct GpuKernel<MultiplyDirection>;
template struct GpuKernel<TakeStep>;

template struct GpuKernel<Smooth<FineLaplacian<float>>>;
template struct GpuKernel<RestrictResidual<FineLaplacian<float>>>;
template struct GpuKernel<AddParents<FineLaplacian<float>>>;
template struct GpuKernel<Coarsen<FineLaplacian<float>>>;
template struct GpuKernel<Smooth<CoarseLaplacian>>;
template struct GpuKernel<RestrictResidual<CoarseLaplacian>>;
template struct GpuKernel<AddParents<CoarseLaplacian>>;
template struct GpuKernel<Coarsen<CoarseLaplacian>>;

} // namespace cudaflow
