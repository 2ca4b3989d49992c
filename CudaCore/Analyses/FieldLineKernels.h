#pragma once

#include "Analyses/Lines.h"
#include "Mesh/PeriodicBoundaries.h"
#include "Particles/TangentRecorder.h"

namespace cudaflow {

/// The numbers are those of the array Topology.
enum class LineTopology : std::uint8_t { Unfinished = 0, Closed = 1, Open = 2, Detached = 3 };

struct StartTangentMaps {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Vec3d velocity = Flow.At(Particles[i].Position).Value;
    const Vec3d along = Unit(velocity);
    const Vec3d u = Unit(Cross(along, std::abs(along[0]) < 0.7 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}));
    Maps[i] = {u, Cross(along, u), 0, std::log(Norm(velocity)), 0, 0};
  }

  VelocityGradient Flow;
  const Particle* Particles;
  TangentMap* Maps;
};

/// Puts the two halves of each line together. The backward ones follow all the forward ones.
struct JoinHalves {
  /// The tangent map on the face where a half has ended.
  struct Foot {
    Vec3d U;
    Vec3d V;
    /// Of the area between them.
    double LogArea;
    bool IsOnBase;
  };

  CUDAFLOW_HOST_DEVICE ParticleTally operator()(Index i) const {
    const Particle& ahead = Particles[i];
    const Particle& behind = Particles[Count + i];
    const bool hasLine = ahead.State != ParticleState::SeedOutside &&
                         ahead.State != ParticleState::SeedInMissingData;
    ForwardEnds[i] = hasLine ? Shown(ahead.Position) : Vec3d{NaN, NaN, NaN};
    BackwardEnds[i] = hasLine ? Shown(behind.Position) : Vec3d{NaN, NaN, NaN};
    Lengths[i] = hasLine ? ahead.Length + behind.Length : NaN;
    Twists[i] = hasLine ? Maps[i].Twist + Maps[Count + i].Twist : NaN;
    LineTopology topology = LineTopology::Unfinished;
    double squashing = NaN;
    if (ahead.State == ParticleState::LeftDomain && behind.State == ParticleState::LeftDomain) {
      const Foot f = FootOf(ahead.Position, Maps[i]);
      const Foot b = FootOf(behind.Position, Maps[Count + i]);
      topology = f.IsOnBase && b.IsOnBase   ? LineTopology::Closed
                 : f.IsOnBase || b.IsOnBase ? LineTopology::Open
                                            : LineTopology::Detached;
      double square = 0; // of the norm of the Jacobian, times the area behind (Scott et al. 2017)
      CUDAFLOW_UNROLL
      for (int c = 0; c < 3; ++c) {
        const Vec3d row = f.U[c] * b.V - f.V[c] * b.U;
        square += Dot(row, row);
      }
      const double scale = 2 * (Maps[i].LogScale + Maps[Count + i].LogScale);
      squashing = std::exp(std::log(square) + scale - f.LogArea - b.LogArea);
      squashing = std::isnan(squashing) ? squashing : Clamp(squashing, 2.0, 1e300);
    }
    Topologies[i] = static_cast<int>(topology);
    SquashingFactors[i] = squashing;
    ParticleTally tally = ParticleTally::Of(ahead);
    tally.Merge(ParticleTally::Of(behind));
    return tally;
  }

  CUDAFLOW_HOST_DEVICE Vec3d Shown(const Vec3d& position) const {
    return Flow.Space.Shown(Seams.Wrap(position, Seams.TurnsAt(position)));
  }

  CUDAFLOW_HOST_DEVICE Foot FootOf(const Vec3d& position, const TangentMap& map) const {
    const RegularMesh<double>& mesh = Flow.Sampler.Space;
    const Vec3d local = mesh.Local(position);
    const Vec3d velocity = Flow.At(position).Value;
    const Mat3d normals = Flow.Space.System.IsCurved() ? Flow.Space.Frame(position) : mesh.ToLocal;
    double nearest = Infinity;
    Vec3d normal{};
    bool isOnBase = false;
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      const MeshAxis<double>& axis = mesh.Axes[a];
      const bool isHigh = axis.High - local[a] < local[a] - axis.Low;
      // On an edge, the face that the line crosses counts, and not the one that it runs along.
      const double cells = std::abs((local[a] - (isHigh ? axis.High : axis.Low)) / axis.Spacing) +
                           1e-6 * (1 - std::abs(Dot(Unit(normals[a]), Unit(velocity))));
      if (axis.InversePeriod == 0 && cells < nearest) {
        nearest = cells;
        normal = Unit(normals[a]);
        isOnBase = a == BaseAxis && isHigh == BaseIsHigh;
      }
    }
    const double flux = Dot(velocity, normal);
    return {map.U - Dot(map.U, normal) / flux * velocity,
            map.V - Dot(map.V, normal) / flux * velocity, map.LogVolume - std::log(std::abs(flux)),
            isOnBase};
  }

  VelocityGradient Flow;
  PeriodicBoundaries Seams;
  /// The face that closed lines stand on.
  int BaseAxis;
  bool BaseIsHigh;
  Index Count;
  const Particle* Particles;
  const TangentMap* Maps;
  Vec3d* ForwardEnds;
  Vec3d* BackwardEnds;
  double* Lengths;
  int* Topologies;
  double* SquashingFactors;
  double* Twists;
};

} // namespace cudaflow
