#include "Field/Voxels.h"
#include "Particles/CellRateKernel.h"
#include "Particles/ParticleKernels.h"
#include "Particles/TrailKernels.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

template struct GpuKernel<SeedParticles>;
template struct GpuKernel<ComputeSortKeys>;
template struct GpuKernel<RecordPositions>;
template struct GpuKernel<SquaredCellRate<TextureVoxels<float, 3>>>;
template struct GpuKernel<SquaredCellRate<TextureVoxels<double, 3>>>;
template struct GpuKernel<SquaredCellRate<LinearVoxels<AnyValues, 3>>>;

} // namespace cudaflow
