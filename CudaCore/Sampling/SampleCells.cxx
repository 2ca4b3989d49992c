#include "Sampling/SampleCells.h"

#include "Runtime/Launch.h"
#include "Sampling/CellSampleKernels.h"

namespace cudaflow {

Buffer<CellLocation> LocateInCells(Context& context, const ExplicitMeshView& mesh,
                                   const Tolerance& tolerance, const Positions& positions,
                                   Index count, Vec3d* snapped, double later) {
  Buffer<CellLocation> found(context, count);
  // Runs are as long as leaves enough of them to fill the device.
  const auto runLength = static_cast<int>(context.OnGpu() ? Clamp<Index>(count >> 17, 1, 16)
                                                          : Clamp<Index>(count >> 8, 1, 256));
  Launch(context, DivideUp<Index>(count, runLength),
         LocateRuns{mesh, later, tolerance, positions, count, runLength, found.Data(), snapped});
  return found;
}

} // namespace cudaflow
