#pragma once

#include "Analyses/Lines.h"
#include "Field/CellField.h"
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

/// Gets the curl of the velocity, and its component along the flow.
struct VorticityArrays {
  /// `g` has the derivatives along x, y and z.
  CUDAFLOW_HOST_DEVICE static Vec3d CurlOf(const Mat3d& g) {
    return {g[1][2] - g[2][1], g[2][0] - g[0][2], g[0][1] - g[1][0]};
  }

  CUDAFLOW_HOST_DEVICE void Store(Index i, Vec3d velocity, Vec3d curl) const {
    if (!IsFinite(curl) && IsIntegrated) {
      velocity = curl = {};
    }
    Velocities[i] = velocity;
    Vorticities[i] = curl;
    AngularVelocities[i] = Dot(curl, Unit(velocity));
  }

  Vec3d* Velocities;
  Vec3d* Vorticities;
  double* AngularVelocities;
  /// Along a line, where one NaN would spoil the rotation of all later points, it is 0 instead.
  bool IsIntegrated;
};

/// Beside missing data it is the curl within the face that the point lies on.
template <class Voxels>
struct SampleVorticity {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Location<double> cell = Sampler.Space.Locate(Points[i]);
    Vec3d velocity{};
    Vec3d curl{};
    CUDAFLOW_NO_UNROLL
    for (bool tries = cell.Status == LocationStatus::Inside; tries;) {
      const auto [value, gradient] = Sampler.ValueAndGradient(Vectors, cell);
      velocity = value;
      curl = VorticityArrays::CurlOf(gradient);
      tries = !IsFinite(curl) && Sampler.Space.Uniform.ReduceToFace(cell.Lo, cell.Hi, cell.Weight);
    }
    Output.Store(i, velocity, curl);
  }

  Interpolator Sampler;
  Positions Points;
  Voxels Vectors;
  VorticityArrays Output;
};

struct SampleVorticityInCells {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const CellLocation where = Found[i];
    const bool hasData = where.Status == LocationStatus::Inside;
    Output.Store(i, hasData ? Vectors.Value(Space, where) : Vec3d{},
                 hasData ? VorticityArrays::CurlOf(Vectors.Gradient(Space, where)) : Vec3d{});
  }

  ExplicitMeshView Space;
  const CellLocation* Found;
  CellField Vectors;
  VorticityArrays Output;
};

} // namespace cudaflow
