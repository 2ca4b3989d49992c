#pragma once

#include "Particles/FlowSeries.h"
#include "Particles/TimeStepper.h"

namespace cudaflow {

/// Some steps, and the slices that they lie between: the same one twice for a steady flow.
struct Stretch {
  ResidentSlice& Earlier;
  ResidentSlice& Later;
  TimeSteps Steps;
};

/// Picks the variant of AdvectParticles, and launches it over `count` particles. The slices are the
/// earlier and the later one, or the same block of each.
void AdvectWithin(Context& context, const std::array<const ResidentData*, 2>& slices,
                  const TimeSteps& steps, Interpolation method, Particle* particles,
                  const int* active, Index count, TrailPoint* trail);

/// As AdvectWithin, for all ranks' particles through slices that are split. Takes the host's
/// memory.
void AdvectAcrossRanks(Context& host, const Stretch& stretch, Interpolation method,
                       Particle* particles, Index count, TrailPoint* trail);

/// The one of the two that suits the slices. If they are split, `active` must list all.
inline void Advect(Context& context, const Stretch& stretch, Interpolation method,
                   Particle* particles, const int* active, Index count, TrailPoint* trail) {
  if (stretch.Earlier.Split) {
    AdvectAcrossRanks(context, stretch, method, particles, count, trail);
  } else {
    AdvectWithin(context, {&*stretch.Earlier.Whole, &*stretch.Later.Whole}, stretch.Steps, method,
                 particles, active, count, trail);
  }
}

} // namespace cudaflow
