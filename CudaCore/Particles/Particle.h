#pragma once

#include "Mesh/RegularMesh.h"

namespace cudaflow {

enum class ParticleState : std::uint8_t {
  Moving,
  /// Its next step needs a block that is not held here; it can go on from there.
  LeftBlock,
  SeedOutside,
  SeedInMissingData,
  LeftDomain,
  MetMissingData,
  OutOfLength,
  OutOfSteps,
  TooSlow
};
constexpr int ParticleStateCount = static_cast<int>(ParticleState::TooSlow) + 1;

/// Of a particle that finds no velocity in a cell. One that is Inside has met missing data.
CUDAFLOW_HOST_DEVICE inline ParticleState StateWithoutData(LocationStatus where) {
  if (where == LocationStatus::Inside) {
    return ParticleState::MetMissingData;
  }
  return where == LocationStatus::Outside ? ParticleState::LeftDomain : ParticleState::LeftBlock;
}

/// What a particle's last steps say of whether it has come to where the flow stops: see
/// Stagnation.h.
struct StagnationState {
  std::uint8_t Reversals;
  std::uint8_t WatchedSteps;
  /// The sum of the watched steps, in units of their length.
  Vec3<float> Drift;
};

/// All that is needed to go on with a line: in a later launch, or in another block.
struct Particle {
  /// Relative to the grid's origin.
  Vec3d Position;
  double Time;
  double Length;
  /// The size of the next step, in the step unit.
  double NextStep;
  Index Id;
  Index Steps;
  /// How many points of its line have been recorded.
  Index Points;
  /// 1 forward, -1 backward.
  std::int8_t Sense;
  ParticleState State;
  StagnationState Recent;
};

/// A point of a line. It fills one 32-byte memory sector, so scattered writes waste nothing.
struct alignas(16) TrailPoint {
  Vec3d Position;
  double Time;
};

} // namespace cudaflow
