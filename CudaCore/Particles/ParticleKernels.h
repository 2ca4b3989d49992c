#pragma once

#include "Particles/StreamlineStepper.h"
#include "Runtime/Body.h"
#include "Sampling/SampleKernels.h"

#include <utility>

namespace cudaflow {

inline Positions PositionsOf(const TrailPoint* trail) {
  return Positions::Explicit({trail, ScalarType::Float64}, sizeof(TrailPoint) / sizeof(double), {});
}

/// Starts a run of lines that go the same way.
struct SeedParticles {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Location<double> cell = Seeds.Locate(i);
    Particle p = Model;
    p.Id += i;
    p.Position = Seeds.Points[i];
    if (cell.Where == LocationStatus::Outside) {
      p.State = ParticleState::SeedOutside;
    } else if (SnapsToFaces) {
      p.Position = Faces.Snap(p.Position, 0);
    }
    Particles[i] = p;
    Active[i] = FirstSlot + static_cast<int>(i);
  }

  Probes Seeds;
  Bounds Faces;
  bool SnapsToFaces;
  Particle Model;
  int FirstSlot;
  Particle* Particles;
  int* Active;
};

/// Counts the moving particles, and gives keys that sort them along a Z-curve through the grid
/// with the others last. Neighbouring threads then read neighbouring cells.
struct RankParticles {
  static constexpr int BitsPerAxis = 7;
  static constexpr int KeyBits = 3 * BitsPerAxis + 1;

  /// The low bits of a node's indices that a key has no room for.
  static int BitsToDrop(const Vec3i& size) {
    int bits = 0;
    while ((Max(size[0], Max(size[1], size[2])) - 1) >> bits >= 1 << BitsPerAxis) {
      ++bits;
    }
    return bits;
  }

  CUDAFLOW_HOST_DEVICE Sum<int> operator()(Index i) const {
    const Particle& p = Particles[Active[i]];
    if (p.State != ParticleState::Moving) {
      Keys[i] = 1U << (KeyBits - 1);
      return {0};
    }
    const Vec3i node = Space.Locate(Space.Local(p.Position)).Lo;
    std::uint32_t key = 0;
    for (int bit = 0; bit < BitsPerAxis; ++bit) {
      CUDAFLOW_UNROLL
      for (int a = 0; a < 3; ++a) {
        key |= static_cast<std::uint32_t>((node[a] >> (bit + DroppedBits)) & 1) << (3 * bit + a);
      }
    }
    Keys[i] = key;
    return {1};
  }

  RegularMesh<double> Space;
  int DroppedBits;
  const Particle* Particles;
  const int* Active;
  std::uint32_t* Keys;
};

/// The points that one launch added to one line.
struct Segment {
  Index FirstPoint;
  int Line;
  int Count;
};

/// Room for one launch's points: `Slots` for each particle. Null when only end points are wanted.
struct TrailPageView {
  TrailPoint* Points = nullptr;
  Segment* Segments = nullptr;
  int Slots = 0;
};

/// Tells whether two positions would become the same output point.
struct PointRounding {
  CUDAFLOW_HOST_DEVICE bool Merges(const Vec3d& a, const Vec3d& b) const {
    return ToFloat ? Cast<float>(Origin + a) == Cast<float>(Origin + b) : Origin + a == Origin + b;
  }

  Vec3d Origin;
  bool ToFloat;
};

/// Each call advances `Lanes` particles, stage by stage in turn. One stage is a chain of operations
/// that wait for each other, and a CPU fills those waits with the next particle's.
template <class Velocity, class Scheme, int Lanes = 1>
struct AdvanceParticles {
  static constexpr bool LongRunning = true;

  struct Lane {
    CUDAFLOW_HOST_DEVICE bool IsBusy() const {
      return StepsLeft > 0 && P.State == ParticleState::Moving;
    }

    StreamlineStepper<Velocity, Scheme> Mover;
    Index Item = 0;
    Particle P{};
    int StepsLeft = 0;
    int Recorded = 0;
  };

  CUDAFLOW_HOST_DEVICE void operator()(Index group) const {
    Run(group, std::make_integer_sequence<int, Lanes>());
  }

  template <int... Number>
  CUDAFLOW_HOST_DEVICE void Run(Index group,
                                std::integer_sequence<int, Number...> /*lanes*/) const {
    Lane lanes[] = {Lane{{Field, Method, Rules}, group * Lanes + Number}...};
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
      for (int stage = 1; stage < Method.StageCount(); ++stage) {
        forEachBusy([&](Lane& lane) { lane.Mover.TakeStage(lane.P, stage); });
      }
      forEachBusy([&](Lane& lane) { FinishStep(lane); });
    }
    forEach([&](Lane& lane) { Store(lane); });
  }

  CUDAFLOW_HOST_DEVICE void Load(Lane& lane) const {
    if (lane.Item >= Count) {
      return;
    }
    Particle& p = lane.P = Particles[Active[lane.Item]];
    lane.Mover.Resume(p);
    // A launch is kept short: between launches particles are sorted, and an abort is seen.
    lane.StepsLeft = Trail.Slots;
    if (p.Steps == 0 && p.State == ParticleState::MetMissingData) {
      p.State = ParticleState::SeedInMissingData;
    } else if (Trail.Points != nullptr && p.Points == 0) {
      Record(lane);
      --lane.StepsLeft;
    }
  }

  CUDAFLOW_HOST_DEVICE void FinishStep(Lane& lane) const {
    const Vec3d before = lane.P.Position;
    const StepOutcome outcome = lane.Mover.Finish(lane.P);
    lane.StepsLeft -= outcome == StepOutcome::Retake ? 0 : 1;
    if (outcome == StepOutcome::Moved && Trail.Points != nullptr &&
        !Rounding.Merges(before, lane.P.Position)) {
      Record(lane);
    }
  }

  CUDAFLOW_HOST_DEVICE void Record(Lane& lane) const {
    Trail.Points[lane.Item * Trail.Slots + lane.Recorded++] = {lane.P.Position, lane.P.Time};
  }

  CUDAFLOW_HOST_DEVICE void Store(const Lane& lane) const {
    if (lane.Item >= Count) {
      return;
    }
    // Only what a step changes, so that a GPU need not hold the rest in registers.
    const Particle& p = lane.P;
    Particle& stored = Particles[Active[lane.Item]];
    if (Trail.Segments != nullptr) {
      Trail.Segments[lane.Item] = {stored.Points, Active[lane.Item], lane.Recorded};
    }
    stored = {p.Position,
              p.Time,
              p.Length,
              p.NextStep,
              stored.Id,
              p.Steps,
              stored.Points + lane.Recorded,
              p.Sense,
              p.State,
              Velocity::MayJump ? p.Recent : StagnationState{p.Recent.Reversals, 0, {}}};
  }

  Velocity Field;
  Scheme Method;
  StepRules Rules;
  PointRounding Rounding;
  Particle* Particles;
  const int* Active;
  int Count;
  TrailPageView Trail;
};

} // namespace cudaflow
