#pragma once

#include "Field/Corners.h"

namespace cudaflow {

/// Does what MeshEvaluator does, for vectors on the points of a UniformMesh.
template <class Voxels, class RealType>
struct UniformEvaluator {
  using Real = RealType;
  static constexpr bool MayJump = false;

  struct Cache {
    KeptCorners<Voxels, Real> Values{};
    Vec3<Real> Corner{static_cast<Real>(NaN), 0, 0}; // so that the first position misses
  };

  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3<Real>& position,
                                               Vec3<Real>& velocity) const {
    const Vec3<Real> index = Space.ToIndex(position);
    Vec3<Real> weight = index - cache.Corner;
    if (!IsInUnitCell(weight)) {
      auto place = Space.Locate(index);
      if (!(place.ExcessSquared <= ToleranceSquared)) {
        return LocationStatus::Outside;
      }
      if (!Space.Holds(place)) {
        return LocationStatus::Elsewhere;
      }
      cache.Values = KeptCorners<Voxels, Real>::Fetch(Vectors, place.Lo, place.Hi);
      cache.Corner = place.Corner;
      weight = place.Weight;
    }
    velocity = BlendPresent(
        cache.Values, Space, weight, [&](const auto& w) { return cache.Values.WeightedSum(w); },
        [&] { cache.Corner[0] = static_cast<Real>(NaN); });
    if (!IsFinite(velocity)) {
      return LocationStatus::Missing;
    }
    if (HasFlatAxis) {
      velocity = velocity * MakeVec<3>([&](int a) { return Real(Space.InverseSpacing[a] != 0); });
    }
    return LocationStatus::Inside;
  }

  CUDAFLOW_HOST_DEVICE Vec3<Real> InCells(const Cache& /*cache*/, const Vec3<Real>& vector) const {
    return vector * Space.InverseSpacing;
  }

  CUDAFLOW_HOST_DEVICE Real CellLength(const Cache& /*cache*/) const { return CellDiagonal; }

  CUDAFLOW_HOST_DEVICE void Prefetch(const Cache& /*cache*/,
                                     [[maybe_unused]] const Vec3<Real>& position) const {
#ifndef __CUDACC__
    auto place = Space.Locate(Space.ToIndex(position));
    Space.Holds(place);
    Vectors.Prefetch(place.Lo);
#endif
  }

  UniformMesh<Real> Space;
  Real ToleranceSquared;
  Real CellDiagonal;
  bool HasFlatAxis;
  Voxels Vectors;
};

} // namespace cudaflow
