#include "Runtime/Cuda/GpuKernel.cuh"
#include "Tracing/EvenCursor.h"
#include "Tracing/InterpolatedCursor.h"
#include "Tracing/VelocityCursor.h"
#include "Unsteady/AssemblyKernels.h"
#include "Unsteady/CellRateKernel.h"
#include "Unsteady/FtleKernels.h"
#include "Unsteady/PathKernels.h"

namespace cudaflow {

template struct GpuKernel<CopyValues<Particle>>;
template struct GpuKernel<CopyValues<TrailPoint>>;
template struct GpuKernel<CopyValues<char>>;
template struct GpuKernel<CountPaths>;
template struct GpuKernel<OrderPaths>;
template struct GpuKernel<WritePathPoints>;
template struct GpuKernel<GatherTuples>;
template struct GpuKernel<SquaredCellRate<TextureVoxels<float, 3>>>;
template struct GpuKernel<SquaredCellRate<TextureVoxels<double, 3>>>;
template struct GpuKernel<SquaredCellRate<LinearVoxels<AnyValues, 3>>>;
template struct GpuKernel<ListPlaces>;
template struct GpuKernel<BlendInTime>;
template struct GpuKernel<MeasureStretch>;
template struct GpuKernel<AdvectParticles<EvenVelocity<TextureVoxels<float, 3>, double>>>;
template struct GpuKernel<AdvectParticles<EvenVelocity<TextureVoxels<double, 3>, double>>>;
template struct GpuKernel<AdvectParticles<SteadyVelocity<TextureVoxels<float, 3>, double>>>;
template struct GpuKernel<AdvectParticles<SteadyVelocity<TextureVoxels<double, 3>, double>>>;
template struct GpuKernel<AdvectParticles<SteadyVelocity<LinearVoxels<AnyValues, 3>, double>>>;
template struct GpuKernel<AdvectParticles<InterpolatedVelocity<TextureVoxels<float, 3>>>>;
template struct GpuKernel<AdvectParticles<InterpolatedVelocity<TextureVoxels<double, 3>>>>;
template struct GpuKernel<AdvectParticles<InterpolatedVelocity<LinearVoxels<AnyValues, 3>>>>;

} // namespace cudaflow
