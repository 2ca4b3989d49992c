#pragma once

#include "Field/CellField.h"
#include "Field/TimeBlend.h"

namespace cudaflow {

/// The velocity in an explicit mesh: steady with one slice, and between two in time.
///
/// Its evaluators know the walls. A step starts with StartAt, whose `cell` may be any number, has
/// its stages Evaluated, and closes with EndAt. Each leaves a CellSample in the cache's Last. What
/// follows StartAt depends on its arguments alone, so a line is the same wherever a launch pauses
/// it.
template <int Slices>
struct CellFlow {
  using Real = double;
  static constexpr bool MayJump = true;
  static constexpr int Later = Slices - 1;

  CUDAFLOW_HOST_DEVICE bool IsSteady() const { return Slices == 1 || Blend.IsSteady(); }
  CUDAFLOW_HOST_DEVICE bool Moves() const { return Slices > 1 && Spaces[0].Moves(); }
  CUDAFLOW_HOST_DEVICE double MovedBy(double time) const {
    return Moves() ? Blend.WeightAt(time) : 0;
  }

  template <class Cache>
  CUDAFLOW_HOST_DEVICE static double CellLength(const Cache& cache) {
    return std::sqrt(cache.Last.SquaredLength);
  }

  /// The cells that a unit vector crosses, from their square, and within reason if one is
  /// collapsed.
  CUDAFLOW_HOST_DEVICE static double CellsFrom(double squaredRate, double squaredLength) {
    return std::sqrt(Clamp(squaredRate * squaredLength, 1e-6, 1e18) / squaredLength);
  }

  template <class Cache>
  CUDAFLOW_HOST_DEVICE static void Prefetch(const Cache& /*cache*/, const Vec3d& /*position*/) {}

  /// Each slice's mesh. The first moves to the second's points, if that has the same cells.
  Vec<ExplicitMeshView, Slices> Spaces;
  Vec<CellField, Slices> Vectors;
  /// Whether a position beyond a wall has the velocity on the wall.
  bool Clamps;
  bool KeepsCells = true;
  TimeBlend Blend{};
};

/// Where a way has led: if its end is Outside, to the wall.
struct CellSample {
  /// The share of the way that is in the mesh, or infinity for all of it.
  CUDAFLOW_HOST_DEVICE double Reach() const {
    return Status == LocationStatus::Outside ? Share : Infinity;
  }

  CUDAFLOW_HOST_DEVICE LocationStatus GetVelocity(bool clamps, Vec3d& velocity) const {
    if (Status != LocationStatus::Inside &&
        !(Status == LocationStatus::Outside && clamps && Cell >= 0)) {
      return Status;
    }
    velocity = Velocity;
    return IsFinite(velocity) ? LocationStatus::Inside : LocationStatus::Missing;
  }

  Vec3d Position{};
  Vec3d Velocity{};
  Vec3d R{};
  double SquaredLength = 0;
  double Share = 0;
  int Cell = -1;
  LocationStatus Status = LocationStatus::Outside;
};

} // namespace cudaflow
