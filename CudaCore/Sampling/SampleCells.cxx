#include "Sampling/SampleCells.h"

#include "Runtime/Launch.h"
#include "Sampling/CellSampleKernels.h"

namespace cudaflow {

Buffer<CellLocation> LocateInCells(Context& context, const ExplicitMeshView& mesh,
                                   const Tolerance& tolerance, const Positions& positions,
                                   Index count, Vec3d* snapped, double later) {
  Buffer<CellLocation> found(context, count);
  // Runs are as long as leaves enough of them to fill the device. Listed points may jump about,
  // and a GPU then does better with a thread for each.
  const Index longest = !context.OnGpu() ? 256 : positions.AreExplicit() ? 1 : 8;
  const auto runLength =
      static_cast<int>(Clamp<Index>(count >> (context.OnGpu() ? 16 : 8), 1, longest));
  Launch(context, DivideUp<Index>(count, runLength),
         LocateRuns{mesh, later, tolerance, positions, count, runLength, found.Data()});
  if (snapped != nullptr) {
    Launch(context, count, SnapToCells{mesh, later, positions, found.Data(), snapped});
  }
  return found;
}

} // namespace cudaflow
