#pragma once

#include "Particles/Particle.h"

#include <utility>

namespace cudaflow {

/// The one kernel that moves particles: each of the `Count` in Active takes up to `Steps` steps.
///
/// A stepper has a Setup, which all particles share. It calls Resume once, which returns how many
/// of the steps may be taken. A step is then Begin, each TakeStage, and Finish. Save stores what
/// only this stepper changes.
///
/// An observer has a State for each particle. OnStep sees each accepted step, and may end the
/// particle. OnEnd follows the launch's last.
///
/// Each call advances `Lanes` particles, stage by stage in turn. One stage is a chain of operations
/// that wait for each other, and a CPU fills those waits with the next particle's.
template <class Stepper, class Observer, int Lanes = 1>
struct AdvanceParticles {
  static constexpr bool LongRunning = true;

  struct Lane {
    CUDAFLOW_HOST_DEVICE bool IsBusy() const {
      return StepsLeft > 0 && P.State == ParticleState::Moving;
    }

    Stepper Mover;
    int Item = 0;
    Particle P{};
    int StepsLeft = 0;
    typename Observer::State Seen{};
  };

  CUDAFLOW_HOST_DEVICE void operator()(Index group) const {
    Run(group, std::make_integer_sequence<int, Lanes>());
  }

  template <int... Number>
  CUDAFLOW_HOST_DEVICE void Run(Index group,
                                std::integer_sequence<int, Number...> /*lanes*/) const {
    Lane lanes[] = {Lane{Stepper(Setup), static_cast<int>(group) * Lanes + Number}...};
    const auto forEach = [&](const auto& action) {
      if constexpr (Lanes == 1) { // nvcc would keep even this loop, and the lane out of registers
        action(lanes[0]);
      } else {
        for (Lane& lane : lanes) {
          action(lane);
        }
      }
    };
    const auto forEachBusy = [&](const auto& action) {
      forEach([&](Lane& lane) { lane.IsBusy() ? action(lane) : void(); });
    };
    forEach([&](Lane& lane) { Load(lane); });
    while ((lanes[Number].IsBusy() || ...)) {
      forEachBusy([](Lane& lane) { lane.Mover.Begin(lane.P); });
      CUDAFLOW_NO_UNROLL
      for (int stage = Stepper::FirstStage; stage < Stepper::StageCount(Setup); ++stage) {
        forEachBusy([&](Lane& lane) { lane.Mover.TakeStage(lane.P, stage); });
      }
      forEachBusy([&](Lane& lane) { FinishStep(lane); });
    }
    forEach([&](Lane& lane) { Store(lane); });
  }

  CUDAFLOW_HOST_DEVICE void Load(Lane& lane) const {
    if (lane.Item < Count) {
      lane.P = Particles[Active[lane.Item]];
      lane.StepsLeft = lane.P.State == ParticleState::Moving ? lane.Mover.Resume(lane.P, Steps) : 0;
    }
  }

  CUDAFLOW_HOST_DEVICE void FinishStep(Lane& lane) const {
    const Vec3d before = lane.P.Position;
    const StepOutcome outcome = lane.Mover.Finish(lane.P);
    lane.StepsLeft -= outcome == StepOutcome::Retake ? 0 : 1;
    if (outcome == StepOutcome::Moved) {
      Watcher.OnStep(lane.Seen, lane.Item, before, lane.P);
    }
  }

  /// Only what a step changes, so that a GPU need not hold the rest in registers.
  CUDAFLOW_HOST_DEVICE void Store(const Lane& lane) const {
    if (lane.Item < Count) {
      Particle& stored = Particles[Active[lane.Item]];
      stored.Position = lane.P.Position;
      stored.Time = lane.P.Time;
      stored.Steps = lane.P.Steps;
      stored.State = lane.P.State;
      Stepper::Save(lane.P, stored);
      Watcher.OnEnd(lane.Seen, lane.Item, Active[lane.Item], stored);
    }
  }

  typename Stepper::Setup Setup;
  Observer Watcher;
  Particle* Particles;
  const int* Active;
  int Count;
  int Steps;
};

} // namespace cudaflow
