#pragma once

#include "Base/Vec.h"

namespace cudaflow {

/// A box along the world's axes. It starts empty, and is a reduction.
struct Box {
  CUDAFLOW_HOST_DEVICE bool IsEmpty() const { return !(Low[0] <= High[0]); }
  CUDAFLOW_HOST_DEVICE Vec3d Sides() const { return High - Low; }
  CUDAFLOW_HOST_DEVICE double SquaredDiagonal() const { return Dot(Sides(), Sides()); }

  CUDAFLOW_HOST_DEVICE void Merge(const Box& other) {
    Low = MakeVec<3>([&](int a) { return Min(Low[a], other.Low[a]); });
    High = MakeVec<3>([&](int a) { return Max(High[a], other.High[a]); });
  }

  CUDAFLOW_HOST_DEVICE bool Meets(const Box& other) const {
    return Low[0] <= other.High[0] && High[0] >= other.Low[0] && Low[1] <= other.High[1] &&
           High[1] >= other.Low[1] && Low[2] <= other.High[2] && High[2] >= other.Low[2];
  }

  CUDAFLOW_HOST_DEVICE double SquaredDistanceTo(const Vec3d& p) const {
    const Vec3d gap =
        MakeVec<3>([&](int a) { return Max(0.0, Max(Low[a] - p[a], p[a] - High[a])); });
    return Dot(gap, gap);
  }

  Vec3d Low{Infinity, Infinity, Infinity};
  Vec3d High{-Infinity, -Infinity, -Infinity};
};

} // namespace cudaflow
