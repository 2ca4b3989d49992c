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
    ForEach(lanes, [&](Lane& lane) { Load(lane, Steps); });
    while ((lanes[Number].IsBusy() || ...)) {
      TakeStep(lanes);
    }
    ForEach(lanes, [&](Lane& lane) {
      Store(lane);
      End(lane.Item, lane.Seen);
    });
  }

  /// Goes on with one particle, and leaves the observer's OnEnd to the caller. Returns how many of
  /// the steps it has taken.
  CUDAFLOW_HOST_DEVICE int Continue(int item, typename Observer::State& seen, int steps) const {
    Lane lanes[] = {Lane{Stepper(Setup), item, {}, 0, seen}};
    Load(lanes[0], steps);
    const int allowed = lanes[0].StepsLeft;
    while (lanes[0].IsBusy()) {
      TakeStep(lanes);
    }
    Store(lanes[0]);
    seen = lanes[0].Seen;
    return allowed - lanes[0].StepsLeft;
  }

  template <class Action>
  CUDAFLOW_HOST_DEVICE static void ForEach(Lane (&lanes)[Lanes], const Action& action) {
    if constexpr (Lanes == 1) { // nvcc would keep even this loop, and the lane out of registers
      action(lanes[0]);
    } else {
      for (Lane& lane : lanes) {
        action(lane);
      }
    }
  }

  CUDAFLOW_HOST_DEVICE void TakeStep(Lane (&lanes)[Lanes]) const {
    const auto forEachBusy = [&](const auto& action) {
      ForEach(lanes, [&](Lane& lane) { lane.IsBusy() ? action(lane) : void(); });
    };
    forEachBusy([](Lane& lane) { lane.Mover.Begin(lane.P); });
    CUDAFLOW_NO_UNROLL
    for (int stage = Stepper::FirstStage; stage < Stepper::StageCount(Setup); ++stage) {
      forEachBusy([&](Lane& lane) { lane.Mover.TakeStage(lane.P, stage); });
    }
    forEachBusy([&](Lane& lane) { FinishStep(lane); });
  }

  CUDAFLOW_HOST_DEVICE void Load(Lane& lane, int steps) const {
    if (lane.Item < Count) {
      lane.P = Particles[Active[lane.Item]];
      lane.StepsLeft = lane.P.State == ParticleState::Moving ? lane.Mover.Resume(lane.P, steps) : 0;
    }
  }

  CUDAFLOW_HOST_DEVICE void FinishStep(Lane& lane) const {
    const Vec3d before = lane.P.Position;
    const StepOutcome outcome = lane.Mover.Finish(lane.P);
    lane.StepsLeft -=
        outcome == StepOutcome::Retake || lane.P.State == ParticleState::LeftBlock ? 0 : 1;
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
    }
  }

  CUDAFLOW_HOST_DEVICE void End(int item, const typename Observer::State& seen) const {
    if (item < Count) {
      Watcher.OnEnd(seen, item, Active[item], Particles[Active[item]]);
    }
  }

  typename Stepper::Setup Setup;
  Observer Watcher;
  Particle* Particles;
  const int* Active;
  int Count;
  int Steps;
};

/// Advances particles with a quick stepper. A step that this leaves with the state LeftBlock is
/// taken by a general one. So the hot loop has no call in it, and a GPU's threads meet again before
/// they take their slow steps, together.
template <class Quick, class General, class Observer>
struct AdvanceInTurns {
  static constexpr bool LongRunning = true;
  static constexpr bool Divergent = true;

  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const auto item = static_cast<int>(i);
    ParticleState& state = First.Particles[First.Active[item]].State;
    typename Observer::State seen{};
    CUDAFLOW_NO_UNROLL
    for (int left = First.Steps; left > 0 && state == ParticleState::Moving; --left) {
      left -= First.Continue(item, seen, left);
      if (state != ParticleState::LeftBlock) {
        break;
      }
      state = ParticleState::Moving;
      seen = TakeGeneralStep(item, seen);
    }
    First.End(item, seen);
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE typename Observer::State
  TakeGeneralStep(int item, typename Observer::State seen) const {
    Second.Continue(item, seen, 1);
    return seen;
  }

  AdvanceParticles<Quick, Observer> First;
  AdvanceParticles<General, Observer> Second;
};

} // namespace cudaflow
