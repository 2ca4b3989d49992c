#pragma once

#include "Analyses/TraceJob.h"

namespace cudaflow {

/// The points of each of a prepared job's lines, relative to the grid's origin and not wrapped.
/// It is for an analysis that steers by a few lines. All ranks call this, each with its own seeds.
std::vector<std::vector<Vec3d>> TraceToHost(Context& device, Bricks& field, const TraceJob& job);

} // namespace cudaflow
