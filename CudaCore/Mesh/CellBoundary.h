#pragma once

#include "Mesh/Cell.h"

namespace cudaflow {

// Where segments leave a cell, and which of its points is closest to a position.

/// `from` must be in the cell, or nearly. The exit is found by false position, with some bisection.
CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE inline CellExit FindExit(const Cell& cell, Vec3d from,
                                                                 Vec3d to) {
  constexpr double slack = CellPlace::Slack;
  CellPlace out = cell.Locate(to);
  if (out.IsInside()) {
    return {Infinity, -1, to, out.R};
  }
  if (cell.IsPolyhedron()) {
    return cell.AsPolyhedron().Exit(from - cell.Origin, out.R, cell.Length());
  }
  const ReferenceCell reference = cell.Reference();
  CellPlace in = cell.Locate(from);
  if (in.Margin < -0.1) {
    return {0};
  }
  if (in.Margin < 0) {
    in.R = reference.Clamped(in.R);
    from = cell.Position(in.R);
  }
  double low = 0;
  double high = 1;
  CUDAFLOW_NO_UNROLL
  for (int round = 0; round < 60; ++round) {
    int face = -1;
    double part = 1;
    reference.ForEachDistance(out.R, [&](int f, double after) {
      const double before = Max(0.0, reference.DistanceToFace(f, in.R));
      if (after < -slack && before / (before - after) < part) {
        part = before / (before - after);
        face = f;
      }
    });
    if (face < 0 || round % 3 == 2) {
      part = 0.5;
    } else if (round == 0 && !(reference.IsSimplex() && !reference.IsQuadratic)) {
      part = Max(part, 1e-3); // it may enter by a curved face, and leave by the same
    }
    const double share = low + part * (high - low);
    const CellPlace here = cell.Locate(from + share * (to - from));
    if (!here.IsInside()) {
      high = share;
      out = here;
    } else if (face >= 0 && reference.DistanceToFace(face, here.R) <= slack) {
      const Vec3d r = reference.Clamped(reference.AtDistance(face, here.R, 0));
      return {share, face, cell.Position(r), r};
    } else {
      low = share;
      in = here;
    }
  }
  return {0};
}

CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE inline FaceCrossing CrossingAt(const Cell& cell,
                                                                       const CellExit& exit) {
  if (cell.IsPolyhedron()) {
    return cell.AsPolyhedron().Crossing(exit);
  }
  const ReferenceCell reference = cell.Reference();
  const Vec3d inner = Lerp(exit.R, reference.Centre(), WidestGap);
  const Mat3d jacobian =
      cell.Jacobian(Lerp(exit.R, reference.Centre(), 1e-6)); // off any collapsed edge
  return {-1.0 * Normalized(Apply(Inverse(jacobian), reference.Inward(exit.Face))),
          cell.Position(reference.AtDistance(exit.Face, inner, -WidestGap))};
}

/// Keeps the closest of the points that it is offered.
struct ClosestPoint {
  CUDAFLOW_HOST_DEVICE void Offer(const Vec3d& point) {
    const Vec3d gap = point - Target;
    if (Dot(gap, gap) < SquaredDistance) {
      SquaredDistance = Dot(gap, gap);
      Point = point;
    }
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void OfferTriangle(const Mat3d& corners) {
    const Vec3d normal = Cross(corners[1] - corners[0], corners[2] - corners[0]);
    bool isAbove = Dot(normal, normal) > 0;
    CUDAFLOW_NO_UNROLL
    for (int k = 0; k < 3; ++k) {
      const Vec3d edge = corners[(k + 1) % 3] - corners[k];
      const Vec3d way = Target - corners[k];
      Offer(corners[k] + Clamp(Dot(way, edge) / Dot(edge, edge), 0.0, 1.0) * edge);
      isAbove = isAbove && Dot(Cross(edge, way), normal) >= 0;
    }
    if (isAbove) {
      Offer(Target - Dot(Target - corners[0], normal) / Dot(normal, normal) * normal);
    }
  }

  Vec3d Target;
  Vec3d Point{};
  double SquaredDistance = Infinity;
};

struct CellDistance {
  /// Of the closest point.
  Vec3d R{};
  double Squared = Infinity;
};

/// Exact if the faces are plane. A collapsed cell is infinitely far.
CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE inline CellDistance DistanceTo(const Cell& cell,
                                                                       const Vec3d& position) {
  ClosestPoint closest{position - cell.Origin};
  if (cell.IsPolyhedron()) {
    if (cell.Locate(position).IsInside()) {
      return {closest.Target, 0};
    }
    cell.AsPolyhedron().ForEachTriangle(
        [&](int /*face*/, const Vec3d& a, const Vec3d& b, const Vec3d& c) {
          closest.OfferTriangle({a, b, c});
        });
    return {closest.Point, closest.SquaredDistance};
  }
  const ReferenceCell reference = cell.Reference();
  CUDAFLOW_NO_UNROLL
  for (int face = 0; face < (cell.IsFlat() ? 1 : reference.FaceCount()); ++face) {
    const CornerList corners = !cell.IsFlat()
                                   ? reference.FaceCorners(face)
                                   : CornerList{reference.IsSimplex() ? 0x123U : 0x1234U};
    CUDAFLOW_NO_UNROLL
    for (int k = 2; corners.Has(k); ++k) {
      closest.OfferTriangle(MakeVec<3>([&](int i) {
        return cell.Point(cell.Points[corners[i == 0 ? 0 : k + 1 - i]]) - cell.Origin;
      }));
    }
  }
  // Beside a curved face, the position's own coordinates lead closer than the triangles do.
  CellDistance best;
  CUDAFLOW_NO_UNROLL
  for (int i = 0; i < 2; ++i) {
    if (const CellPlace place = cell.Locate(i == 0 ? position : cell.Origin + closest.Point);
        place.IsKnown()) {
      const Vec3d r = reference.Clamped(place.R);
      const Vec3d gap = cell.Position(r) - position;
      best = Dot(gap, gap) < best.Squared ? CellDistance{r, Dot(gap, gap)} : best;
    }
  }
  return best;
}

} // namespace cudaflow
