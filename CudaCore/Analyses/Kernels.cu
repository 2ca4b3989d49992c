#include "Analyses/NormalKernels.h"
#include "Analyses/SplitAtSeams.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

template struct GpuKernel<SeedParticles>;
template struct GpuKernel<RankParticles>;
template struct GpuKernel<SummarizeLines>;
template struct GpuKernel<GatherTrail>;
template struct GpuKernel<BlankSpareSlots>;
template struct GpuKernel<ListEndPoints>;
template struct GpuKernel<WritePoints>;
template struct GpuKernel<SampleVorticity<TextureVoxels<float, 3>>>;
template struct GpuKernel<SampleVorticity<TextureVoxels<double, 3>>>;
template struct GpuKernel<SampleVorticity<LinearVoxels<AnyValues, 3>>>;
template struct GpuKernel<VorticityFromGradient>;
template struct GpuKernel<SplitAtSeams>;
template struct GpuKernel<SlideNormals>;
template struct GpuKernel<TurnNormals>;

} // namespace cudaflow
