#pragma once

#include "Mesh/Mesh.h"
#include "Particles/Particle.h"
#include "Particles/TraceOptions.h"
#include "Sampling/FieldSampler.h"

namespace cudaflow {

struct TraceJob {
  /// One for each seed and direction: all forward lines in seed order, then all backward ones.
  Index LineCount() const {
    return Seeds.Tuples * (Options.Direction == TraceDirection::Both ? 2 : 1);
  }

  bool Wraps() const { return Options.WrapPeriodicLines && Space.Geometry.HasPeriodicAxis(); }

  /// The velocity, and then the attributes.
  DataSet Data() const { return {Space, FieldsOf(Attributes, {Velocity})}; }

  bool IsTrilinear() const {
    return cudaflow::IsTrilinear(Space.Geometry, Velocity.At, Options.Blend);
  }

  Mesh Space;
  /// Three components.
  Field Velocity;
  /// World positions: all of them, on every rank.
  ArrayView Seeds;
  /// Fields to sample at every output point.
  std::vector<SampleRequest> Attributes;
  TraceOptions Options;
};

/// The values of ReasonForTermination: vtkStreamTracer's, and 7 for missing data.
CUDAFLOW_HOST_DEVICE constexpr int ReasonCode(ParticleState state) {
  // clang-format off
  switch (state) {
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

/// For particles that go on to an end time, and are given 0 if they reach it.
CUDAFLOW_HOST_DEVICE constexpr int PathReasonCode(ParticleState state) {
  return state == ParticleState::Moving ? 0 : ReasonCode(state);
}

/// How the lines ended.
struct TraceTally {
  CUDAFLOW_HOST_DEVICE void Merge(const TraceTally& other) {
    ByState = ByState + other.ByState;
    AtRest += other.AtRest;
    Steps += other.Steps;
  }

  Index operator[](ParticleState state) const { return ByState[static_cast<int>(state)]; }

  Vec<Index, ParticleStateCount> ByState{};
  /// Of the lines that were too slow, those that never took a step.
  Index AtRest = 0;
  Index Steps = 0;
};

/// A rank has its share of the lines. One after another, the shares are in the order of all.
struct Streamlines {
  // A tuple for each point. The last three are empty without ComputeVorticity, as is Vorticity.
  HostArray Points;
  HostArray Time;
  std::vector<HostArray> Attributes;
  HostArray Vorticity;
  HostArray AngularVelocity;
  HostArray Rotation;
  HostArray Normals;

  // The cells, in VTK's layout (Int64). A line of one point keeps the point and has no cell.
  // A wrapped line has a cell for each piece. With EndPointsOnly every line is one vertex.
  HostArray Offsets;
  HostArray Connectivity;

  // A value for each cell.
  HostArray Reasons;
  HostArray SeedIds;
  /// With EndPointsOnly.
  HostArray Steps;

  // Of all ranks.
  TraceTally Tally;
  Index AllPoints = 0;
  Index AllCells = 0;
};

} // namespace cudaflow
