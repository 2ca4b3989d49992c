#pragma once

#include "Particles/LaunchTimer.h"
#include "Particles/Observer.h"

namespace cudaflow {

/// Moves particles through a flow, for every analysis. They stay at the flow's Home (see Bricks)
/// from one call to the next, and visit its bricks, on any rank, within a call.
class Advector {
public:
  explicit Advector(ParticleSet particles) : Particles(std::move(particles)) {}

  /// Takes the steps that the flow's rules give. All ranks call this. On a GPU the last launch may
  /// still be running when it returns.
  void Advance(Context& device, const Flow& flow, Observer& observer);

  ParticleSet Particles;

private:
  /// Kept from one call to the next, as a time series may have only a few steps in each.
  struct LaunchState {
    LaunchTimer Timer;
    Index StepsTaken = 0;
    int StepsToCompaction = 0;
  };

  static void RunLaunches(AdvanceLaunch launch, LaunchState& state, Observer& observer);
  void AdvanceThroughBricks(Context& device, const Flow& flow, Observer& observer);

  LaunchState AtHome;
};

} // namespace cudaflow
