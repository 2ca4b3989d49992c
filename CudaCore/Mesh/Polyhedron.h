#pragma once

#include "Mesh/ExplicitMeshView.h"

namespace cudaflow {

/// A cell with any faces, convex or not. Its surface is a fan of triangles round the middle of each
/// face, which its neighbour has too. Positions are offsets from one of its points.
class Polyhedron {
public:
  CUDAFLOW_HOST_DEVICE Polyhedron(const ExplicitMeshView& mesh, const CellPoints& points,
                                  double later)
      : Mesh(mesh), Points(points), Later(later), Origin(mesh.Point(points.Any(), later)) {}

  /// By the crossings of a line.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE CellPlace Locate(const Vec3d& r, double size) const {
    int winding = 0;
    double nearest = Infinity;
    ForEachCrossing(r, SkewDirection(), [&](int /*face*/, double distance, bool leaves) {
      winding += distance <= 0 ? 0 : leaves ? 1 : -1;
      nearest = Min(nearest, std::abs(distance));
    });
    // In a thin cell, a distance counts by the thickness.
    const double cells =
        nearest < 0.1 * size ? nearest * std::sqrt(SquaredRate(SkewDirection())) : 0;
    return {r, (winding != 0 ? 1 : -1) * Min(1.0, Max(nearest / size, cells)), -1};
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE CellExit Exit(const Vec3d& from, const Vec3d& to,
                                                        double size) const {
    const double behind = -CellPlace::Slack * size / Norm(to - from);
    CellExit first{1, -1};
    ForEachCrossing(from, to - from, [&](int face, double share, bool leaves) {
      if (leaves && share >= behind && share <= first.Share) {
        first = {Max(0.0, share), face};
      }
    });
    first.R = from + first.Share * (to - from);
    first.Position = Origin + first.R;
    return first;
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE FaceCrossing Crossing(const CellExit& exit) const {
    const Vec3d normal = Normalized(AreaVector(exit.Face));
    double thickness = 0;
    Points.ForEach([&](int id) { thickness = Max(thickness, Dot(exit.R - At(id), normal)); });
    return {normal, exit.Position + WidestGap * (Middle(exit.Face) - exit.R + thickness * normal)};
  }

  /// The cells that a vector crosses, squared. For a box that is as on a grid.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE double SquaredRate(const Vec3d& vector) const {
    double volume = 0;
    double fluxes = 0;
    Points.ForEachFace([&](int face) {
      const Vec3d area = AreaVector(face);
      volume += Dot(area, At(Points[face + 1])) / 3;
      fluxes += Square(Dot(area, vector));
    });
    return fluxes / (2 * Square(volume));
  }

  /// By mean value coordinates for polygonal faces (Langer, Belyaev and Seidel, 2006), which VTK
  /// uses too. Faces count with their signs, so a linear field is exact in a concave cell as well.
  template <int N, class ValueAt>
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec<double, N> Interpolate(const Vec3d& r,
                                                                     const ValueAt& valueAt) const {
    constexpr double tiny = 1e-100;
    const auto awayFromZero = [&](double x) { return std::abs(x) < tiny ? tiny : x; };
    Vec<double, N> total{};
    double totalWeight = 0;
    CUDAFLOW_NO_UNROLL
    for (int face = 0; face < Points.Count; face += Points.Slots[face] + 1) {
      const int size = Points.Slots[face];
      // The integral of the unit vectors towards the face.
      Vec3d mean{};
      Spoke a = SpokeTo(face, size - 1, r);
      CUDAFLOW_NO_UNROLL
      for (int k = 0; k < size; ++k) {
        const Spoke b = SpokeTo(face, k, r);
        const Vec3d normal = Cross(a.Direction, b.Direction);
        const double cosine = Dot(a.Direction, b.Direction);
        if (cosine <= 0 && Dot(normal, normal) < 1e-22) { // on the edge, or at one of its ends
          return Lerp(valueAt(a.Id), valueAt(b.Id), b.Nearness / (a.Nearness + b.Nearness));
        }
        mean = mean + AngleOverSine(cosine, Dot(normal, normal)) * normal;
        a = b;
      }
      const double length = Norm(mean);
      if (length < 1e-12) { // seen edge on
        continue;
      }
      // It is a combination of the spokes, by mean value coordinates in the plane across it.
      const Vec3d axis = 1 / length * mean;
      Vec<double, N> sum{};
      double weight = 0;
      double height = 0;
      Vec<double, N> valueOfA = valueAt(a.Id);
      Vec3d p = a.Direction - Dot(a.Direction, axis) * axis;
      double overP = 1 / Max(tiny, Norm(p));
      CUDAFLOW_NO_UNROLL
      for (int k = 0; k < size; ++k) {
        const Spoke b = SpokeTo(face, k, r);
        const Vec<double, N> valueOfB = valueAt(b.Id);
        const Vec3d q = b.Direction - Dot(b.Direction, axis) * axis;
        const double overQ = 1 / Max(tiny, Norm(q));
        const double sine = Dot(axis, Cross(p, q)) * overP * overQ;
        const double cosine = Dot(p, q) * overP * overQ;
        const double tangentOfHalf =
            cosine >= 0 ? sine / (1 + cosine) : (1 - cosine) / awayFromZero(sine);
        const double ofA = tangentOfHalf * overP;
        const double ofB = tangentOfHalf * overQ;
        sum = sum + ofA * a.Nearness * valueOfA + ofB * b.Nearness * valueOfB;
        weight += ofA * a.Nearness + ofB * b.Nearness;
        height += ofA * Dot(a.Direction, axis) + ofB * Dot(b.Direction, axis);
        a = b;
        valueOfA = valueOfB;
        p = q;
        overP = overQ;
      }
      const double scale =
          length / awayFromZero(height); // huge on the face, which alone counts there
      total = total + scale * sum;
      totalWeight += scale * weight;
    }
    return 1 / totalWeight * total;
  }

  /// Calls `visit(face, a, b, c)` for each triangle of the surface.
  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void ForEachTriangle(const Visitor& visit) const {
    Points.ForEachFace([&](int face) {
      const Vec3d middle = Middle(face);
      ForEachEdge(face, [&](const Vec3d& a, const Vec3d& b) { visit(face, middle, a, b); });
    });
  }

private:
  /// From a position to a point of the cell.
  struct Spoke {
    Vec3d Direction;
    double Nearness;
    int Id;
  };

  CUDAFLOW_HOST_DEVICE Vec3d At(int id) const { return Mesh.Point(id, Later) - Origin; }

  CUDAFLOW_HOST_DEVICE Spoke SpokeTo(int face, int k, const Vec3d& r) const {
    const int id = Points[face + 1 + k];
    const Vec3d way = At(id) - r;
    const double nearness = 1 / Max(1e-150, Norm(way));
    return {nearness * way, nearness, id};
  }

  /// By a polynomial for the arc cosine (Abramowitz and Stegun, 4.4.46), which rounds the same way
  /// on every device. Its error of 2e-8 cancels between the two faces of an edge.
  CUDAFLOW_HOST_DEVICE static double AngleOverSine(double cosine, double sineSquared) {
    const double x = Min(1.0, std::abs(cosine));
    const double upper = 0.0308918810 + x * (-0.0170881256 + x * (0.0066700901 - x * 0.0012624911));
    const double series =
        1.5707963050 + x * (-0.2145988016 + x * (0.0889789874 + x * (-0.0501743046 + x * upper)));
    const double acute = series / std::sqrt(1 + x);
    return cosine >= 0 ? acute : Pi / std::sqrt(sineSquared) - acute;
  }

  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void ForEachEdge(int face, const Visitor& visit) const {
    const int size = Points.Slots[face];
    Vec3d a = At(Points[face + size]);
    CUDAFLOW_NO_UNROLL
    for (int k = 1; k <= size; ++k) {
      const Vec3d b = At(Points[face + k]);
      visit(a, b);
      a = b;
    }
  }

  CUDAFLOW_HOST_DEVICE Vec3d Middle(int face) const {
    Vec3d sum{};
    ForEachEdge(face, [&](const Vec3d& /*a*/, const Vec3d& b) { sum = sum + b; });
    return 1.0 / Points.Slots[face] * sum;
  }

  CUDAFLOW_HOST_DEVICE Vec3d AreaVector(int face) const {
    Vec3d sum{};
    ForEachEdge(face, [&](const Vec3d& a, const Vec3d& b) { sum = sum + Cross(a, b); });
    return 0.5 * sum;
  }

  /// Calls `visit(face, multiple of the direction, whether it leaves)` wherever a line meets the
  /// surface. An edge has one sign for both of its triangles, so the line cannot slip between them.
  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void ForEachCrossing(const Vec3d& start, const Vec3d& direction,
                                            const Visitor& visit) const {
    ForEachTriangle([&](int face, const Vec3d& first, const Vec3d& second, const Vec3d& third) {
      const Vec3d a = first - start;
      const Vec3d b = second - start;
      const Vec3d c = third - start;
      const Vec3d sides{Dot(direction, Cross(a, b)), Dot(direction, Cross(b, c)),
                        Dot(direction, Cross(c, a))};
      const double sum = sides[0] + sides[1] + sides[2];
      if (sum != 0 && sides[0] * sum >= 0 && sides[1] * sum >= 0 && sides[2] * sum >= 0) {
        visit(face, Dot(a, Cross(b, c)) / sum, sum > 0);
      }
    });
  }

  const ExplicitMeshView& Mesh;
  const CellPoints& Points;
  double Later;
  Vec3d Origin;
};

} // namespace cudaflow
