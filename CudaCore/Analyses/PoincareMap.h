#pragma once

#include "Analyses/Lines.h"
#include "Analyses/TraceJob.h"

namespace cudaflow {

/// The numbers are stored in users' state files.
enum class CrossingDirection : std::uint8_t { AsAtSeed, AlongNormal, AgainstNormal, Both };

/// The plane is in the grid's own coordinates.
struct PoincareOptions {
  Vec3d Origin{};
  Vec3d Normal{0, 1, 0};
  /// As in Section.
  Vec3d Half{};
  int Crossings = 1;
  CrossingDirection Direction = CrossingDirection::AsAtSeed;
};

struct PoincareMap : Lines {
  /// Where the magnetic axis crosses the plane, as the points are given. NaN if none is found.
  Vec3d Axis{};
};

/// A vertex for each crossing. The job's MaximumSteps counts from one crossing to the next.
PoincareMap MapCrossings(Context& context, TraceJob job, const PoincareOptions& options);

} // namespace cudaflow
