#pragma once

#include "Analyses/Lines.h"
#include "Analyses/TraceJob.h"

namespace cudaflow {

struct SurfaceOptions {
  /// Polylines of world positions, on every rank. They take the place of the job's seeds.
  std::vector<std::vector<Vec3d>> Curves;
  /// With 0, it is a hundredth of the data's size, or an eighth of the longest curve if less.
  double EdgeLength = 0;
};

/// The cells are triangles, which the first rank gets. The tally is of the curves' seeds.
Lines TraceSurface(Context& context, TraceJob job, const SurfaceOptions& options);

} // namespace cudaflow
