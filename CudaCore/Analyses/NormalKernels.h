#pragma once

// Ribbon and Tube orient themselves by `Normals`, so these follow vtkStreamTracer's recipe: a
// normal slid along the rounded output points, then turned about the flow by `Rotation`.

#include "Base/Values.h"

namespace cudaflow {

/// The part that must run along each line in order.
struct SlideNormals {
  static constexpr bool LongRunning = true;

  CUDAFLOW_HOST_DEVICE void operator()(Index line) const {
    const Index begin = LineStarts[line] - LineStarts[0];
    const Index end = LineStarts[line + 1] - LineStarts[0];
    if (begin == end) {
      return;
    }
    Vec3d normal{1, 0, 0};
    Vec3d tangent{};
    const Index firstBend = end - begin > 1 ? FindFirstNormal(begin, end, normal, tangent) : end;
    double rotation = 0;
    for (Index i = begin; i < end; ++i) {
      if (i > firstBend && i + 1 < end) {
        Slide(Tangent(i), tangent, normal);
      }
      if (i > begin) {
        const double meanRate = (AngularVelocities[i - 1] + AngularVelocities[i]) / 2;
        rotation += meanRate * (Times[i] - Times[i - 1]);
      }
      Normals[i] = normal;
      Rotations[i] = rotation;
    }
  }

  CUDAFLOW_HOST_DEVICE Vec3d Tangent(Index i) const {
    if (HasSeams && Times[i] == Times[i + 1]) {
      return {}; // the jump across a seam, which turns nothing
    }
    return Unit(Points.Load<3>(3 * i + 3) - Points.Load<3>(3 * i));
  }

  /// Returns the segment at which the line first bends, or `end` if it is straight.
  CUDAFLOW_HOST_DEVICE Index FindFirstNormal(Index begin, Index end, Vec3d& normal,
                                             Vec3d& tangent) const {
    const Vec3d first = Tangent(begin);
    for (Index i = begin + 1; i + 1 < end; ++i) {
      tangent = Tangent(i);
      const Vec3d across = Cross(first, tangent);
      if (Dot(across, across) > Square(1e-3)) {
        normal = Unit(across);
        return i;
      }
    }
    if (first[0] != 0) {
      normal = Unit(Vec3d{-first[1] / first[0], 1, 0});
    } else if (first[1] != 0) {
      normal = Unit(Vec3d{0, -first[2] / first[1], 1});
    }
    return end;
  }

  CUDAFLOW_HOST_DEVICE static void Slide(const Vec3d& next, Vec3d& tangent, Vec3d& normal) {
    const Vec3d axis = Unit(Cross(next, tangent));
    if (axis == Vec3d{} || Cross(tangent, normal) == Vec3d{}) {
      return;
    }
    const Vec3d side = Cross(Unit(next + tangent), axis);
    const Vec3d oldSide = Cross(tangent, axis);
    const double along = Dot(axis, normal);
    const double across = Norm(Cross(axis, normal)); // the root of 1 - along^2 is noisy near 0
    const bool flipped = Dot(normal, oldSide) * Dot(side, oldSide) < 0;
    normal = along * axis + (flipped ? -across : across) * side;
    tangent = next;
  }

  const Index* LineStarts;
  const double* Times;
  AnyValues Points;
  bool HasSeams;
  const double* AngularVelocities;
  double* Rotations;
  Vec3d* Normals;
};

struct TurnNormals {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Vec3d normal = Normals[i];
    Normals[i] = std::cos(Rotations[i]) * normal +
                 std::sin(Rotations[i]) * Unit(Cross(normal, Velocities[i]));
  }

  const Vec3d* Velocities;
  const double* Rotations;
  Vec3d* Normals;
};

} // namespace cudaflow
