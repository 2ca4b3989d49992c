#pragma once

#include "Unsteady/AdvectParticles.h"
#include "Unsteady/FlowSeries.h"

namespace cudaflow {

/// Some steps, and the slices that they lie between: the same one twice for a steady flow.
struct Stretch {
  ResidentSlice& Earlier;
  ResidentSlice& Later;
  TimeSteps Steps;
};

/// Picks the variant of AdvectParticles, and launches it over `count` particles.
void Advect(Context& context, const Stretch& stretch, Interpolation method, Particle* particles,
            const int* active, Index count, TrailPoint* trail);

} // namespace cudaflow
