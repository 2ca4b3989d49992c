#pragma once

#include "Analyses/Logbook.h"
#include "Analyses/Pathlines.h"

namespace cudaflow {

/// A swarm's way as it was logged: first a point for each particle, then pages of further steps.
struct Journey {
  Logbook Log;
  /// The steps that each page has for each particle.
  std::vector<int> Pages;
  /// As they are at the end.
  Buffer<Particle> Particles;
};

/// Puts the logged points in the order of their lines. The swarm has the seeds from `firstSeed` on.
Paths AssemblePaths(Context& context, const PathJob& job, const ParticleTracer& swarm,
                    const Journey& journey, Index firstSeed);

} // namespace cudaflow
