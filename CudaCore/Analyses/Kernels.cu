#include "Analyses/CrossingKernels.h"
#include "Analyses/FieldLineKernels.h"
#include "Analyses/FtleKernels.h"
#include "Analyses/NormalKernels.h"
#include "Analyses/PathKernels.h"
#include "Analyses/SplitAtSeams.h"
#include "Analyses/StreamlineKernels.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

template struct GpuKernel<CountLinePoints>;
template struct GpuKernel<SelectLineStarts>;
template struct GpuKernel<GatherTrail>;
template struct GpuKernel<SplitAtSeams>;
template struct GpuKernel<WritePoints>;
template struct GpuKernel<ListEndPoints>;
template struct GpuKernel<SampleVorticity<TextureVoxels<float, 3>>>;
template struct GpuKernel<SampleVorticity<TextureVoxels<double, 3>>>;
template struct GpuKernel<SampleVorticity<LinearVoxels<AnyValues, 3>>>;
template struct GpuKernel<SampleCurvedVorticity>;
template struct GpuKernel<SampleVorticityInCells>;
template struct GpuKernel<SlideNormals>;
template struct GpuKernel<TurnNormals>;
template struct GpuKernel<BlendInTime>;
template struct GpuKernel<WriteAttribute>;
template struct GpuKernel<WriteParticleArrays>;
template struct GpuKernel<MeasureStretch>;
template struct GpuKernel<CountCrossings>;
template struct GpuKernel<RefineCrossings>;
template struct GpuKernel<StartTangentMaps>;
template struct GpuKernel<JoinHalves>;

} // namespace cudaflow
