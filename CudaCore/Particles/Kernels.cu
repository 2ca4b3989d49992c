#include "Analyses/AssemblyKernels.h"
#include "Analyses/FtleKernels.h"
#include "Analyses/InterpolatedCursor.h"
#include "Analyses/PathKernels.h"
#include "Field/MeshEvaluator.h"
#include "Field/UniformEvaluator.h"
#include "Particles/CellRateKernel.h"
#include "Runtime/Cuda/GpuKernel.cuh"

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
