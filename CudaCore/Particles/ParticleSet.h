#pragma once

#include "Analyses/TraceJob.h"

namespace cudaflow {

/// Starts consecutive lines of a job, one for each of `particles`, and lists them all in `active`.
void SeedLines(Context& context, const TraceJob& job, const ResidentMesh& grid, Index firstLine,
               const Buffer<Particle>& particles, const Buffer<int>& active);

/// Of the first `listed` particles in `active`, puts the moving ones first, along a Z-curve through
/// the grid. Returns how many they are.
int SortMovingFirst(Context& context, const ResidentMesh& grid, const Particle* particles,
                    Buffer<int>& active, int listed);

} // namespace cudaflow
