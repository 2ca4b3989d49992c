#pragma once

#include "Base/Matrix.h"
#include "Mesh/Polyhedron.h"

namespace cudaflow {

/// One cell of an explicit mesh, with the map from its parametric coordinates to the world. It
/// works with offsets from a corner, so a small cell far from the origin loses nothing.
class Cell {
public:
  Cell() = default;
  CUDAFLOW_HOST_DEVICE Cell(const ExplicitMeshView& mesh, int id, double later) {
    Load(mesh, id, later);
  }

  /// A cell with a point that is not finite comes out empty.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void Load(const ExplicitMeshView& mesh, int id,
                                                    double later) {
    const CellPoints points = mesh.Cells.PointsOf(id);
    Mesh = &mesh;
    Points = points;
    Id = id;
    Later = later;
    Bounds = {};
    if (points.Shape == CellShape::Empty) {
      return;
    }
    IsHidden = mesh.Hides(id, points);
    NeedsSearch = IsHidden || (mesh.Overlapped != nullptr && mesh.Overlapped[id] != 0);
    if (!(IsPolyhedron() ? LoadPolyhedron() : LoadCorners(mesh, points, later))) {
      Points.Shape = CellShape::Empty;
      Bounds = {};
    }
  }

  CUDAFLOW_HOST_DEVICE bool IsEmpty() const { return Points.Shape == CellShape::Empty; }
  CUDAFLOW_HOST_DEVICE bool IsPolyhedron() const { return Points.Shape == CellShape::Polyhedron; }
  CUDAFLOW_HOST_DEVICE bool IsFlat() const { return Points.Shape <= CellShape::Quad; }
  CUDAFLOW_HOST_DEVICE ReferenceCell Reference() const { return ReferenceCell(Points.Shape); }
  CUDAFLOW_HOST_DEVICE Polyhedron AsPolyhedron() const { return {*Mesh, Points, Later}; }
  CUDAFLOW_HOST_DEVICE int Neighbour(int face) const {
    return face < 0 ? -1 : Mesh->Cells.Neighbour(Id, Points, face);
  }
  CUDAFLOW_HOST_DEVICE Vec3d Point(int id) const { return Mesh->Point(id, Later); }

  /// The diagonal of its box, as in VTK.
  CUDAFLOW_HOST_DEVICE double Length() const { return std::sqrt(Bounds.SquaredDiagonal()); }

  CUDAFLOW_HOST_DEVICE Vec3d Centre() const {
    return IsPolyhedron() ? 0.5 * (Bounds.Low + Bounds.High) - Origin : Reference().Centre();
  }

  CUDAFLOW_HOST_DEVICE Vec3d Clamped(const Vec3d& r) const {
    return IsPolyhedron() ? r : Reference().Clamped(r);
  }

  /// Whether a place is so near that the cell's values may be extrapolated to it.
  CUDAFLOW_HOST_DEVICE bool IsNear(const CellPlace& place) const {
    return place.Margin > -0.1 && !(IsFlat() && std::abs(place.R[2]) > 0.01);
  }

  /// A place's coordinates, with no height above a flat cell.
  CUDAFLOW_HOST_DEVICE Vec3d Within(const CellPlace& place) const {
    return {place.R[0], place.R[1], IsFlat() ? 0 : place.R[2]};
  }

  /// Whether a place is in the cell, and not above or below a flat one.
  CUDAFLOW_HOST_DEVICE bool Holds(const CellPlace& place) const {
    return place.IsInside() && !(IsFlat() && std::abs(place.R[2]) > 1e-6);
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d Position(const Vec3d& r) const {
    return Origin + (IsPolyhedron() ? r : Map(r));
  }

  /// Of a flat cell.
  CUDAFLOW_HOST_DEVICE Vec3d Normal() const { return Normalized(Terms[2]); }

  /// By Newton's method, always from the centre, so that a place does not depend on the last one.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE CellPlace Locate(const Vec3d& position) const {
    const Vec3d target = position - Origin;
    if (IsEmpty()) {
      return {};
    }
    if (IsPolyhedron()) {
      return AsPolyhedron().Locate(target, Length());
    }
    const ReferenceCell reference = Reference();
    Vec3d r = reference.Centre();
    if (reference.IsSimplex() && !reference.IsQuadratic) {
      r = Solve({Terms[0], Terms[1], Terms[2]}, target);
    } else {
      // The miss, unlike the step, also shrinks on a collapsed edge.
      const double limit = Square(1e-13) * (Bounds.SquaredDiagonal() + Dot(target, target));
      CUDAFLOW_NO_UNROLL
      for (int step = 0;; ++step) {
        const Vec3d miss = target - Map(r);
        if (Dot(miss, miss) <= limit) {
          break;
        }
        if (step == MostNewtonSteps) {
          return {};
        }
        r = r + Solve(Jacobian(r), miss);
      }
    }
    CellPlace place{r, Infinity, -1};
    reference.ForEachDistance(r, [&](int face, double distance) {
      place.Face = distance < place.Margin ? face : place.Face;
      place.Margin = Min(place.Margin, distance);
    });
    return IsFinite(r) ? place : CellPlace{};
  }

  /// The derivatives of the position along each parametric axis.
  CUDAFLOW_HOST_DEVICE Mat3d Jacobian(const Vec3d& r) const {
    const Vec3d rs = Terms[3] + r[2] * Terms[6];
    const Mat3d linear{Terms[0] + r[2] * Terms[4] + r[1] * rs,
                       Terms[1] + r[2] * Terms[5] + r[0] * rs,
                       Terms[2] + r[1] * Terms[5] + r[0] * (Terms[4] + r[1] * Terms[6])};
    return Reference().IsQuadratic ? linear + BulgeSlopes(r) : linear;
  }

  /// The cells that a vector crosses, squared. For a box that is as on a grid, and it does not
  /// depend on the order of the points.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE double SquaredRate(const Vec3d& r,
                                                             const Vec3d& vector) const {
    if (IsPolyhedron()) {
      return AsPolyhedron().SquaredRate(vector);
    }
    const ReferenceCell reference = Reference();
    double least = Infinity;
    // The centre's is for the neighbourhood of a collapsed edge, where the other has no bound.
    CUDAFLOW_NO_UNROLL
    for (int i = 0; i < (reference.IsSimplex() ? 1 : 2); ++i) {
      double sum = 0;
      reference.ForEachDistance(Solve(Jacobian(i == 0 ? r : reference.Centre()), vector),
                                [&](int face, double distance) {
                                  sum += Square(distance - reference.DistanceToFace(face, {}));
                                });
      least = Min(least, sum / 2);
    }
    return least;
  }

  /// The parametric step that moves by a world vector.
  CUDAFLOW_HOST_DEVICE static Vec3d Solve(const Mat3d& jacobian, const Vec3d& vector) {
    const Vec3d across = Cross(jacobian[1], jacobian[2]);
    const Vec3d turned = Cross(jacobian[0], vector);
    return 1 / Dot(jacobian[0], across) *
           Vec3d{Dot(vector, across), Dot(jacobian[2], turned), -Dot(jacobian[1], turned)};
  }

  const ExplicitMeshView* Mesh = nullptr;
  CellPoints Points;
  Box Bounds;
  Vec3d Origin;
  double Later = 0;
  int Id = -1;
  bool IsHidden = false;
  /// Whether a position in it may belong to another cell.
  bool NeedsSearch = false;

private:
  static constexpr int MostNewtonSteps = 12;

  CUDAFLOW_HOST_DEVICE bool LoadPolyhedron() {
    Box box;
    Vec3d sum{};
    Points.ForEach([&](int id) {
      const Vec3d point = Point(id);
      box.Merge({point, point});
      sum = sum + point;
    });
    Bounds = box;
    Origin = Point(Points.Any());
    return IsFinite(sum);
  }

  CUDAFLOW_HOST_DEVICE bool LoadCorners(const ExplicitMeshView& mesh, const CellPoints& points,
                                        double later) {
    const ReferenceCell reference(points.Shape);
    const int last = reference.CornerCount() - 1;
    // A cell with fewer corners repeats its last, which makes a pyramid a hexahedron.
    Vec<Vec3d, 8> p;
    CUDAFLOW_UNROLL
    for (int k = 0; k < 8; ++k) {
      p[k] = k <= last ? mesh.Point(points[k], later) : p[Max(0, k - 1)];
    }
    const Vec3d origin = p[0];
    Box box;
    Vec3d sum{};
    CUDAFLOW_UNROLL
    for (int k = 0; k < 8; ++k) {
      box.Merge({p[k], p[k]});
      p[k] = p[k] - origin;
      sum = sum + p[k];
    }
    const Vec3d twist = p[2] - p[1] - p[3];
    if (reference.IsSimplex()) {
      Terms = {p[1], p[2], p[3]};
    } else if (reference.HasTriangularBase()) {
      Terms = {p[1], p[2], p[3], {}, p[4] - p[1] - p[3], p[5] - p[2] - p[3]};
    } else if (reference.IsFlat()) {
      Terms = {p[1], p[3], {}, twist};
    } else {
      Terms = {p[1],
               p[3],
               p[4],
               twist,
               p[5] - p[1] - p[4],
               p[7] - p[3] - p[4],
               p[6] - p[5] - (p[7] - p[4]) - twist};
    }
    if (reference.IsFlat()) {
      Terms[2] = std::sqrt(box.SquaredDiagonal()) *
                 Normalized(Cross(Terms[0] + 0.5 * Terms[3], Terms[1] + 0.5 * Terms[3]));
    }
    Origin = origin;
    Bounds = box;
    return IsFinite(sum) && (!reference.IsQuadratic || WidenForCurvedEdges());
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE bool WidenForCurvedEdges() {
    Box bulges{{}, {}};
    bool isFinite = true;
    CUDAFLOW_NO_UNROLL
    for (int edge = 0; edge < Reference().CurvedEdgeCount(); ++edge) {
      const Vec3d bulge = EdgeBulge(edge);
      bulges.Merge({bulge, bulge});
      isFinite = isFinite && IsFinite(bulge);
    }
    const double mostWeight = Reference().IsSimplex() ? 1.5 : 3; // of all edges together
    Bounds = {Bounds.Low + mostWeight * bulges.Low, Bounds.High + mostWeight * bulges.High};
    return isFinite;
  }

  CUDAFLOW_HOST_DEVICE Vec3d Map(const Vec3d& r) const {
    const Vec3d linear = r[2] * Terms[2] + r[1] * (Terms[1] + r[2] * Terms[5]) +
                         r[0] * (Terms[0] + r[2] * Terms[4] + r[1] * (Terms[3] + r[2] * Terms[6]));
    return Reference().IsQuadratic ? linear + Bulge(r) : linear;
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d EdgeBulge(int edge) const {
    const CornerList ends = Reference().EdgeCorners(edge);
    const Vec3d middle = Point(Points[Reference().CornerCount() + edge]);
    return 0.5 * (middle - Point(Points[ends[0]]) + (middle - Point(Points[ends[1]])));
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d Bulge(Vec3d r) const {
    Vec3d sum{};
    CUDAFLOW_NO_UNROLL
    for (int edge = 0; edge < Reference().CurvedEdgeCount(); ++edge) {
      sum = sum + Reference().EdgeWeight(edge, r) * EdgeBulge(edge);
    }
    return sum;
  }

  /// A central difference is exact for a parabola.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Mat3d BulgeSlopes(Vec3d r) const {
    const ReferenceCell reference = Reference();
    Mat3d sum{};
    CUDAFLOW_NO_UNROLL
    for (int edge = 0; edge < reference.CurvedEdgeCount(); ++edge) {
      const Vec3d bulge = EdgeBulge(edge);
      sum = sum + MakeVec<3>([&](int a) {
              const Vec3d half = 0.5 * ReferenceCell::Along(a);
              return (reference.EdgeWeight(edge, r + half) - reference.EdgeWeight(edge, r - half)) *
                     bulge;
            });
    }
    return sum;
  }

  /// The map's factors of r, s, t, rs, rt, st and rst.
  Vec<Vec3d, 7> Terms;
};

} // namespace cudaflow
