#pragma once

#include "Base/Values.h"
#include "Mesh/CellLocator.h"
#include "Mesh/Grid.h"

namespace cudaflow {

/// Blends the values at a cell's corners. On a face whose corners all have data, it does not
/// matter that others have none.
template <int N, class ValueOf>
CUDAFLOW_HOST_DEVICE Vec<double, N> BlendCorners(const Vec<double, 8>& weights, int count,
                                                 const ValueOf& valueOf) {
  Vec<double, N> sum{};
  CUDAFLOW_UNROLL
  for (int k = 0; k < 8; ++k) {
    if (k < count) {
      sum = sum + weights[k] * valueOf(k);
    }
  }
  if (IsFinite(sum)) {
    return sum;
  }
  sum = {};
  double total = 0;
  CUDAFLOW_UNROLL
  for (int k = 0; k < 8; ++k) {
    if (k < count && std::abs(weights[k]) > 1e-4) {
      sum = sum + weights[k] * valueOf(k);
      total += weights[k];
    }
  }
  return 1 / total * sum;
}

/// Of the values that `valueAt(point id)` gives, by the cell's own shape functions.
template <int N, class ValueAt>
CUDAFLOW_HOST_DEVICE Vec<double, N> InterpolateInCell(const ExplicitMeshView& mesh,
                                                      const CellPoints& points, const Vec3d& r,
                                                      double later, const ValueAt& valueAt) {
  if (points.Shape == CellShape::Polyhedron) {
    return Polyhedron(mesh, points, later).Interpolate<N>(r, valueAt);
  }
  const ReferenceCell reference(points.Shape);
  const auto valueOf = [&](int k) { return valueAt(points[k]); };
  Vec<double, N> sum = BlendCorners<N>(reference.Weights(r), reference.CornerCount(), valueOf);
  CUDAFLOW_NO_UNROLL
  for (int edge = 0; edge < reference.CurvedEdgeCount(); ++edge) {
    const CornerList ends = reference.EdgeCorners(edge);
    sum = sum + reference.EdgeWeight(edge, r) * (valueOf(reference.CornerCount() + edge) -
                                                 0.5 * (valueOf(ends[0]) + valueOf(ends[1])));
  }
  return sum;
}

/// An interleaved array on the points or the cells of an explicit mesh. Its components are read
/// three at a time, from `first` on, with zeros for those beyond the last.
struct CellField {
  CUDAFLOW_HOST_DEVICE Vec3d Load(int tuple, int first) const {
    const auto loadFrom = [&](const auto& values) {
      const Index start = Index{tuple} * Components + first;
      return MakeVec<3>([&](int c) {
        return first + c < Components ? static_cast<double>(values[start + c]) : 0;
      });
    };
    if (Values.Type == ScalarType::Float32) {
      return loadFrom(Values.As<float>());
    }
    return Values.Type == ScalarType::Float64 ? loadFrom(Values.As<double>())
                                              : LoadIntegers(tuple, first);
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d Value(const ExplicitMeshView& mesh,
                                                      const CellLocation& where, int first = 0,
                                                      double later = 0) const {
    if (At == Association::Cells) {
      return Load(where.Cell, first);
    }
    return InterpolateInCell<3>(mesh, mesh.Cells.PointsOf(where.Cell), where.R, later,
                                [*this, first](int id) { return Load(id, first); });
  }

  /// The derivatives along x, y and z; on a surface, those within it.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Mat3d Gradient(const ExplicitMeshView& mesh,
                                                         const CellLocation& where,
                                                         int first = 0) const {
    const Cell cell(mesh, where.Cell, 0);
    if (At == Association::Cells) {
      return FromNeighbours(cell, first);
    }
    // Central differences are exact for every shape but a polyhedron. They start just off any
    // collapsed edge, and just off a polyhedron's surface, where its interpolant has a kink.
    const double half = cell.IsPolyhedron() ? 1e-5 * cell.Length() : 0.5;
    const Vec3d r = Lerp(where.R, cell.Centre(), cell.IsPolyhedron() ? 1e-4 : 1e-7);
    Mat3d changes{};
    CUDAFLOW_NO_UNROLL
    for (int side = 0; side < (cell.IsFlat() ? 4 : 6); ++side) {
      const double sign = side % 2 == 0 ? 1 : -1;
      changes[side / 2] =
          changes[side / 2] +
          sign / (2 * half) *
              Value(mesh, {r + sign * half * ReferenceCell::Along(side / 2), where.Cell}, first);
    }
    return cell.IsPolyhedron() ? changes : Combine(Inverse(cell.Jacobian(r)), changes);
  }

  AnyValues Values;
  int Components = 3;
  Association At = Association::Points;

private:
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d LoadIntegers(int tuple, int first) const {
    return MakeVec<3>([&](int c) {
      return first + c < Components ? Values[Index{tuple} * Components + first + c] : 0;
    });
  }

  /// The matrix product.
  CUDAFLOW_HOST_DEVICE static Mat3d Combine(const Mat3d& factors, const Mat3d& rows) {
    return MakeVec<3>([&](int w) { return Apply(Transpose(rows), factors[w]); });
  }

  CUDAFLOW_HOST_DEVICE static Vec3d CentreOf(const Cell& cell) {
    return cell.Position(cell.Centre());
  }

  /// The least-squares fit to the cells beyond the faces.
  CUDAFLOW_HOST_DEVICE Mat3d FromNeighbours(const Cell& cell, int first) const {
    const Vec3d centre = CentreOf(cell);
    const Vec3d own = Load(cell.Id, first);
    // With no neighbour in a direction, the slope along it is 0.
    Mat3d spread = MakeVec<3>([](int a) { return 1e-10 * ReferenceCell::Along(a); });
    Mat3d changes{};
    Cell other;
    cell.Points.ForEachFace([&](int face) {
      int id = cell.Neighbour(face);
      if (id < 0 && !cell.IsPolyhedron()) {
        const Vec3d beyond =
            cell.Position(cell.Reference().AtDistance(face, cell.Centre(), -WidestGap));
        id = CellLocator{*cell.Mesh}.FindCell(beyond, other).Cell;
      }
      if (id < 0) {
        return;
      }
      other.Load(*cell.Mesh, id, 0);
      const Vec3d change = Load(id, first) - own;
      const Vec3d way = other.IsEmpty() || other.IsHidden ? Vec3d{} : CentreOf(other) - centre;
      if (Dot(way, way) > 0 && IsFinite(change)) {
        const Vec3d weighted = 1 / Dot(way, way) * way;
        spread = spread + MakeVec<3>([&](int a) { return weighted[a] * way; });
        changes = changes + MakeVec<3>([&](int a) { return weighted[a] * change; });
      }
    });
    return Combine(Inverse(spread), changes);
  }
};

} // namespace cudaflow
