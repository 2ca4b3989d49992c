#include "Runtime/Cuda/GpuKernel.cuh"
#include "Transport/AdvectionKernels.h"
#include "Transport/FieldKernels.h"
#include "Transport/SmokeKernels.h"

namespace cudaflow {

template struct GpuKernel<LoadValues>;
template struct GpuKernel<StoreValues>;
template struct GpuKernel<LoadVelocity>;
template struct GpuKernel<StoreVelocity>;
template struct GpuKernel<MeasureSpeed>;
template struct GpuKernel<CountChangedSolids>;
template struct GpuKernel<DrawSource>;
template struct GpuKernel<Replenish>;
template struct GpuKernel<Diffuse>;

template struct GpuKernel<TraceFromNodes>;
template struct GpuKernel<CarryValues>;
template struct GpuKernel<CorrectValues>;

template struct GpuKernel<AddBuoyancy>;
template struct GpuKernel<RemoveOddEven>;

} // namespace cudaflow
