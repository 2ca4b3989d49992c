#pragma once

#include "Field/Corners.h"
#include "Mesh/UniformMesh.h"
#include "Particles/Particle.h"

namespace cudaflow {

template <class Velocity>
class EvenCursor;

/// A steady velocity on the points of an even, unrotated grid with no blanking.
template <class Voxels, class RealType>
struct EvenVelocity {
  using Real = RealType;
  using Cursor = EvenCursor<EvenVelocity>;
  static constexpr bool MayJump = false;

  CUDAFLOW_HOST_DEVICE Vec3<Real> Tangential(const Vec3<Real>& vector) const {
    return HasFlatAxis
               ? vector * MakeVec<3>([&](int a) { return Real(Space.InverseSpacing[a] != 0); })
               : vector;
  }

  UniformMesh<Real> Space;
  Real ToleranceSquared;
  Real CellDiagonal;
  bool HasFlatAxis;
  Voxels Vectors;
};

/// Does what VelocityCursor does, for an EvenVelocity.
template <class Velocity>
class EvenCursor {
public:
  using Real = typename Velocity::Real;

  CUDAFLOW_HOST_DEVICE ParticleState Sample(const Velocity& field, const Vec3<Real>& position,
                                            double /*time*/, Vec3<Real>& velocity) {
    const Vec3<Real> index = field.Space.ToIndex(position);
    Vec3<Real> weight = index - Corner;
    if (!IsInUnitCell(weight)) {
      auto place = field.Space.Locate(index);
      if (!(place.ExcessSquared <= field.ToleranceSquared)) {
        return ParticleState::LeftDomain;
      }
      if (!field.Space.Holds(place)) {
        return ParticleState::LeftBlock;
      }
      Values = Kept::Fetch(field.Vectors, place.Lo, place.Hi);
      Corner = place.Corner;
      weight = place.Weight;
    }
    velocity = field.Tangential(Values.WeightedSum(weight));
    return ParticleState::Moving;
  }

  CUDAFLOW_HOST_DEVICE ParticleState SampleOnFace(const Velocity& field, const Vec3<Real>& position,
                                                  Vec3<Real>& velocity) {
    auto place = field.Space.Locate(field.Space.ToIndex(position));
    if (!field.Space.Holds(place)) {
      return ParticleState::LeftBlock;
    }
    velocity =
        field.Tangential(BlendOnFace(field.Vectors, field.Space, place.Lo, place.Hi, place.Weight));
    return ParticleState::Moving;
  }

  CUDAFLOW_HOST_DEVICE Vec3<Real> InCells(const Velocity& field, const Vec3<Real>& vector) const {
    return vector * field.Space.InverseSpacing;
  }

  CUDAFLOW_HOST_DEVICE Real CellDiagonal(const Velocity& field) const { return field.CellDiagonal; }

  CUDAFLOW_HOST_DEVICE void Prefetch([[maybe_unused]] const Velocity& field,
                                     [[maybe_unused]] const Vec3<Real>& position) const {
#ifndef __CUDACC__
    auto place = field.Space.Locate(field.Space.ToIndex(position));
    field.Space.Holds(place);
    field.Vectors.Prefetch(place.Lo);
#endif
  }

private:
  using Kept = KeptCorners<decltype(Velocity::Vectors), Real>;

  Kept Values{};
  Vec3<Real> Corner{static_cast<Real>(NaN), 0, 0}; // so that the first sample misses
};

} // namespace cudaflow
