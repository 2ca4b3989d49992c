#pragma once

#include "Analyses/Lines.h"
#include "Field/Interpolator.h"
#include "Mesh/PeriodicBoundaries.h"
#include "Sampling/Positions.h"

namespace cudaflow {

struct ListEndPoints {
  CUDAFLOW_HOST_DEVICE ParticleTally operator()(Index line) const {
    const Particle& p = Particles[line];
    const Vec3d turns = Faces.TurnsAt(p.Position);
    Ends[line] = {turns == Vec3d{} ? p.Position : Faces.Wrap(p.Position, turns), p.Time};
    Reasons[line] = ReasonCode(p.State);
    SeedIds[line] = static_cast<int>(p.Id % SeedCount);
    Steps[line] = p.Steps;
    return ParticleTally::Of(p);
  }

  const Particle* Particles;
  PeriodicBoundaries Faces;
  Index SeedCount;
  TrailPoint* Ends;
  int* Reasons;
  int* SeedIds;
  Index* Steps;
};

/// The curl of the interpolant, and its component along the flow. Beside missing data it is the
/// curl within the face that the point lies on.
template <class Voxels>
struct SampleVorticity {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Location<double> cell = Sampler.Space.Locate(Points[i]);
    Vec3d velocity{};
    Vec3d curl{};
    CUDAFLOW_NO_UNROLL
    for (bool tries = cell.Status == LocationStatus::Inside; tries;) {
      const auto [value, g] = Sampler.ValueAndGradient(Vectors, cell);
      velocity = value;
      curl = {g[1][2] - g[2][1], g[2][0] - g[0][2], g[0][1] - g[1][0]};
      tries = !IsFinite(curl) && Sampler.Space.Uniform.ReduceToFace(cell.Lo, cell.Hi, cell.Weight);
    }
    if (!IsFinite(curl) && IsIntegrated) {
      velocity = curl = {};
    }
    Velocities[i] = velocity;
    Vorticities[i] = curl;
    AngularVelocities[i] = Dot(curl, Unit(velocity));
  }

  Interpolator Sampler;
  Positions Points;
  Voxels Vectors;
  Vec3d* Velocities;
  Vec3d* Vorticities;
  double* AngularVelocities;
  /// Along a line, where one NaN would spoil the rotation of all later points, it is 0 instead.
  bool IsIntegrated;
};

} // namespace cudaflow
