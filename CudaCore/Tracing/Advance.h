#pragma once

#include "Tracing/ParticleLoop.h"

namespace cudaflow {

/// Advances the first `count` active particles by up to `trail.Slots` steps each.
void Advance(Context& context, const TraceJob& job, const ResidentFlow& flow, Particle* particles,
             const int* active, int count, const TrailPageView& trail);

} // namespace cudaflow
