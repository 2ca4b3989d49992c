#pragma once

#include "Mesh/RegularMesh.h"

namespace cudaflow {

enum class ParticleState : std::uint8_t {
  Moving,
  /// Its next step needs a block that is not held here, or a more general stepper; it can go on.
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

/// Of a particle that has asked an evaluator for its velocity.
CUDAFLOW_HOST_DEVICE inline ParticleState StateFor(LocationStatus status) {
  // clang-format off
  switch (status) {
    case LocationStatus::Inside: return ParticleState::Moving;
    case LocationStatus::Outside: return ParticleState::LeftDomain;
    case LocationStatus::Elsewhere: return ParticleState::LeftBlock;
    default: return ParticleState::MetMissingData;
  }
  // clang-format on
}

/// The values of ReasonForTermination: vtkStreamTracer's, 7 for missing data, and 0 for a particle
/// that has lasted to its end time.
CUDAFLOW_HOST_DEVICE constexpr int ReasonCode(ParticleState state) {
  // clang-format off
  switch (state) {
    case ParticleState::Moving: return 0;
    case ParticleState::SeedOutside: return 2;
    case ParticleState::OutOfLength: return 4;
    case ParticleState::OutOfSteps: return 5;
    case ParticleState::TooSlow: return 6;
    case ParticleState::SeedInMissingData:
    case ParticleState::MetMissingData: return 7;
    default: return 1;
  }
  // clang-format on
}

/// All that is needed to go on with a line: in a later launch, or in another block.
struct alignas(16) Particle {
  /// Relative to the grid's origin.
  Vec3d Position;
  double Time;
  double Length;
  /// The size of the next step, in the step unit.
  double NextStep;
  Index Id;
  Index Steps;
  /// In a time series, how many of its steps had passed when the particle was released.
  int ReleaseStep;
  /// In an explicit mesh, the cell in which it was last found, or -1.
  int Cell;
  /// How many points of its line have been recorded.
  Index Points;
  /// What its last steps say of whether it has come to where the flow stops: see Stagnation.h.
  /// Drift is the sum of the watched steps, in units of their length.
  Vec3<float> Drift;
  std::uint8_t WatchedSteps;
  std::uint8_t Reversals;
  /// 1 forward, -1 backward.
  std::int8_t Sense;
  ParticleState State;
};

static_assert(sizeof(Particle) == 96, "three memory sectors, with no padding");

/// Where a particle is stored while it does not visit a brick.
struct ParticleHome {
  int Rank;
  int Slot;
};

enum class StepOutcome : std::uint8_t {
  Moved,
  /// The particle has ended, or the step erred too much and its next will be shorter.
  Stayed,
  /// The step went too far, and must be taken again, shorter, before the particle is put aside.
  Retake
};

/// A point of a line. It fills one 32-byte memory sector, so scattered writes waste nothing.
struct alignas(16) TrailPoint {
  Vec3d Position;
  double Time;
};

} // namespace cudaflow
