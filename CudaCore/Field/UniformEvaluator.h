#pragma once

#include "Field/Corners.h"

namespace cudaflow {

/// Does what MeshEvaluator does, for vectors on the points of a UniformMesh.
template <class Voxels, class RealType>
struct UniformEvaluator {
  using Real = RealType;
  using Kept = KeptCorners<Voxels, Real>;
  static constexpr bool MayJump = false;

  struct Cache {
    Kept Values{};
    Vec3<Real> Corner{static_cast<Real>(NaN), 0, 0}; // so that the first position misses
  };

  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3<Real>& position,
                                               Vec3<Real>& velocity) const {
    Vec3<Real> weight;
    const LocationStatus status = Relocate(cache, position, weight, [](const auto& /*place*/) {});
    return status == LocationStatus::Inside ? Finish(Blend(cache, cache.Values, weight), velocity)
                                            : status;
  }

  /// Finds a position's weights. In another cell it fetches the values, and calls `onFetch`.
  template <class OnFetch>
  CUDAFLOW_HOST_DEVICE LocationStatus Relocate(Cache& cache, const Vec3<Real>& position,
                                               Vec3<Real>& weight, const OnFetch& onFetch) const {
    const Vec3<Real> index = Space.ToIndex(position);
    weight = index - cache.Corner;
    if (!IsInUnitCell(weight)) {
      auto place = Space.Locate(index);
      if (!(place.ExcessSquared <= ToleranceSquared)) {
        return LocationStatus::Outside;
      }
      if (!Space.Holds(place)) {
        return LocationStatus::Elsewhere;
      }
      cache.Values = Kept::Fetch(Vectors, place.Lo, place.Hi);
      onFetch(place);
      cache.Corner = place.Corner;
      weight = place.Weight;
    }
    return LocationStatus::Inside;
  }

  /// Of values that were fetched in the cache's cell.
  CUDAFLOW_HOST_DEVICE Vec3<Real> Blend(Cache& cache, Kept& values,
                                        const Vec3<Real>& weight) const {
    return BlendPresent(
        values, Space, weight, [&](const auto& w) { return values.WeightedSum(w); },
        [&] { cache.Corner[0] = static_cast<Real>(NaN); });
  }

  CUDAFLOW_HOST_DEVICE LocationStatus Finish(const Vec3<Real>& blended,
                                             Vec3<Real>& velocity) const {
    velocity = blended;
    if (HasFlatAxis) {
      velocity = velocity * MakeVec<3>([&](int a) { return Real(Space.InverseSpacing[a] != 0); });
    }
    return IsFinite(blended) ? LocationStatus::Inside : LocationStatus::Missing;
  }

  CUDAFLOW_HOST_DEVICE Real CellsAlong(const Cache& /*cache*/, const Vec3<Real>& vector) const {
    return Norm(vector * Space.InverseSpacing);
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
