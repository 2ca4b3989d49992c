#pragma once

#include "Analyses/Lines.h"
#include "Analyses/TraceJob.h"
#include "Particles/CrossingRecorder.h"

namespace cudaflow {

/// Where lines cross a section, on the host and relative to the grid's origin.
struct Crossings {
  Index LineCount() const { return static_cast<Index>(Starts.size()) - 1; }
  Index CountOf(Index line) const { return Starts[line + 1] - Starts[line]; }
  const Vec3d* Of(Index line) const { return Points.Data() + Starts[line]; }

  Buffer<Vec3d> Points;
  /// Of each line's points, and then their number.
  std::vector<Index> Starts{0};
  ParticleTally Tally;
};

/// Follows the job's lines forward, with no trail. `rules` has no arrays, and `sense` is as in
/// CrossingCount.
Crossings FindCrossings(Context& context, Bricks& field, TraceJob job, CrossingRecorder rules,
                        int sense);

} // namespace cudaflow
