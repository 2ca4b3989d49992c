#include "Mesh/LocatorKernels.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

template struct GpuKernel<CountFaces>;
template struct GpuKernel<ListFaces>;
template struct GpuKernel<MatchFaces>;
template struct GpuKernel<ComputeHilbertKeys>;
template struct GpuKernel<GatherKeys>;
template struct GpuKernel<FitNodes>;
template struct GpuKernel<FlagOverlaps>;

} // namespace cudaflow
