#include "Runtime/Cuda/GpuKernel.cuh"
#include "Solver/DecompositionKernels.h"
#include "Solver/MultigridKernels.h"
#include "Solver/ProjectionKernels.h"
#include "Solver/SolverKernels.h"

namespace cudaflow {

template struct GpuKernel<ClassifyNodes>;
template struct GpuKernel<SetUpEquations>;
template struct GpuKernel<SubtractGradient>;
template struct GpuKernel<MeasureDivergence>;

template struct GpuKernel<SplitIntoParts>;
template struct GpuKernel<SetUpPotential>;
template struct GpuKernel<SumOverFluid>;
template struct GpuKernel<WritePotential>;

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
