#pragma once

#include "Analyses/Lines.h"
#include "Field/CellField.h"
#include "Field/VelocityGradient.h"
#include "Mesh/PeriodicBoundaries.h"
#include "Sampling/Positions.h"

namespace cudaflow {

struct ListEndPoints {
  CUDAFLOW_HOST_DEVICE ParticleTally operator()(Index line) const {
    const Particle& p = Particles[line];
    const Vec3d turns = Faces.TurnsAt(p.Position);
    Seeds[line] = Space.Shown(Starts[line].Position);
    Lengths[line] = p.Length;
    Wraps[line] = Cast<int>(turns - Faces.TurnsAt(Starts[line].Position));
    Ends[line] = {turns == Vec3d{} || !AreWrapped ? p.Position : Faces.Wrap(p.Position, turns),
                  p.Time};
    Reasons[line] = ReasonCode(p.State);
    SeedIds[line] = static_cast<int>(p.Id % SeedCount);
    Steps[line] = p.Steps;
    return ParticleTally::Of(p);
  }

  const Particle* Starts;
  const Particle* Particles;
  Metric Space;
  PeriodicBoundaries Faces;
  bool AreWrapped;
  Index SeedCount;
  TrailPoint* Ends;
  int* Reasons;
  int* SeedIds;
  Index* Steps;
  Vec3d* Seeds;
  double* Lengths;
  Vec3i* Wraps;
};

/// Gets the curl of the velocity, and its component along the flow.
struct VorticityArrays {
  CUDAFLOW_HOST_DEVICE void Store(Index i, Vec3d velocity, Vec3d curl) const {
    if (!IsFinite(curl) && IsIntegrated) {
      velocity = curl = {};
    }
    Velocities[i] = velocity;
    Vorticities[i] = curl;
    AngularVelocities[i] = Dot(curl, Unit(velocity));
  }

  /// In any coordinates. The vorticity is along the axes, as the data's own vectors are.
  CUDAFLOW_HOST_DEVICE void Store(Index i, const Metric& space, const Vec3d& position,
                                  const Metric::Jet& flow) const {
    const Mat3d frame = space.Frame(position);
    Vec3d curl = Apply(frame, CurlOf(flow.Gradient));
    if (space.System.Kind == Coordinates::Geographic && space.Depth[2] == 0) {
      curl = {0, 0, curl[2]};
    }
    Store(i, Apply(frame, flow.Value), curl);
    Velocities[i] = space.ShownDirection(position, Apply(Transpose(frame), Velocities[i]));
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
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const { Finish(i, Prepare(i)); }

  CUDAFLOW_HOST_DEVICE Location<double> Prepare(Index i) const {
    const Location<double> cell = Sampler.Space.Locate(Points[i]);
    Vectors.Prefetch(cell.Lo);
    return cell;
  }

  CUDAFLOW_HOST_DEVICE void Finish(Index i, Location<double> cell) const {
    Vec3d velocity{};
    Vec3d curl{};
    CUDAFLOW_NO_UNROLL
    for (bool tries = cell.Status == LocationStatus::Inside; tries;) {
      const auto [value, gradient] = Sampler.ValueAndGradient(Vectors, cell);
      velocity = value;
      curl = CurlOf(gradient);
      tries = !IsFinite(curl) && Sampler.Space.Uniform.ReduceToFace(cell.Lo, cell.Hi, cell.Weight);
    }
    Output.Store(i, velocity, curl);
  }

  Interpolator Sampler;
  Positions Points;
  Voxels Vectors;
  VorticityArrays Output;
};

struct SampleCurvedVorticity {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Output.Store(i, Flow.Space, Points[i], Flow.At(Points[i]));
  }

  VelocityGradient Flow;
  Positions Points;
  VorticityArrays Output;
};

struct SampleVorticityInCells {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const CellLocation where = Found[i];
    const bool hasData = where.Status == LocationStatus::Inside;
    const Vec3d vector = hasData ? Vectors.Value(Space, where) : Vec3d{};
    const Mat3d gradient = hasData ? Vectors.Gradient(Space, where) : Mat3d{};
    if (IsPlain) {
      Output.Store(i, vector, CurlOf(gradient));
    } else {
      Output.Store(i, Lengths, Points[i], Lengths.CartesianJet(Points[i], vector, gradient));
    }
  }

  ExplicitMeshView Space;
  const CellLocation* Found;
  CellField Vectors;
  VorticityArrays Output;
  Positions Points;
  Metric Lengths;
  bool IsPlain;
};

} // namespace cudaflow
