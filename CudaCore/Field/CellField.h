#pragma once

#include "Base/Values.h"
#include "Mesh/CellLocator.h"
#include "Mesh/Grid.h"

namespace cudaflow {

/// Of a cell's corners.
template <int N, class ValueOf>
CUDAFLOW_HOST_DEVICE Vec<double, N> WeightedSum(const Vec<double, 8>& weights, int count,
                                                const ValueOf& valueOf) {
  const auto four = [&](int k) {
    return weights[k] * valueOf(k) + weights[k + 1] * valueOf(k + 1) +
           (weights[k + 2] * valueOf(k + 2) + weights[k + 3] * valueOf(k + 3));
  };
  return count > 4 ? four(0) + four(4) : four(0);
}

/// The same. On a face whose corners all have data, it does not matter that others have none.
template <int N, class ValueOf>
CUDAFLOW_HOST_DEVICE Vec<double, N> BlendCorners(const Vec<double, 8>& weights, int count,
                                                 const ValueOf& valueOf) {
  Vec<double, N> sum = WeightedSum<N>(weights, count, valueOf);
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
  Vec<double, N> sum = BlendCorners<N>(reference.Weights(r), reference.CornerCount(), [&](int k) {
    return valueOf(Min(k, reference.CornerCount() - 1));
  });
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

  /// Whether it has three floats or doubles at each point, as AsVectors needs.
  CUDAFLOW_HOST_DEVICE bool IsPointVectors() const {
    return At == Association::Points && Components == 3 && IsReal(Values.Type);
  }

  CUDAFLOW_HOST_DEVICE PointArray AsVectors() const {
    return {Values.Data, Values.Type == ScalarType::Float32};
  }

  CUDAFLOW_HOST_DEVICE Vec3d Value(const ExplicitMeshView& mesh, const CellLocation& where,
                                   int first = 0, double later = 0) const {
    const CellPoints points = mesh.Cells.PointsOf(where.Cell);
    return IsPointVectors() && points.IsLinear()
               ? Blend(points, AsVectors().AtCorners(points), where.R)
               : AnyValue(mesh, where, first, later);
  }

  CUDAFLOW_HOST_DEVICE static Vec3d Blend(const CellPoints& points, const Vec<Vec3d, 8>& corners,
                                          const Vec3d& r) {
    return BlendCorners<3>(ReferenceCell(points.Shape).Weights(r), points.Count,
                           [&](int k) { return corners[k]; });
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d AnyValue(const ExplicitMeshView& mesh,
                                                         CellLocation where, int first,
                                                         double later) const {
    if (At == Association::Cells) {
      return Load(where.Cell, first);
    }
    return InterpolateInCell<3>(mesh, mesh.Cells.PointsOf(where.Cell), where.R, later,
                                [*this, first](int id) { return Load(id, first); });
  }

  /// The derivatives along x, y and z; on a surface, those within it.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Mat3d Gradient(const ExplicitMeshView& mesh,
                                                         CellLocation where, int first = 0) const {
    const Cell cell(mesh, where.Cell, 0);
    if (At == Association::Cells) {
      return FromNeighbours(cell, first);
    }
    // Central differences are exact for every shape but a polyhedron. They start just off any
    // collapsed edge, and just off a polyhedron's surface, where its interpolant has a kink.
    const double half = cell.IsPolyhedron() ? 1e-5 * cell.Length() : 0.5;
    const Vec3d r = Lerp(where.R, cell.Centre(), cell.IsPolyhedron() ? 1e-4 : 1e-7);
    const bool isGathered = IsPointVectors() && cell.Points.IsLinear();
    const Vec<Vec3d, 8> corners = isGathered ? AsVectors().AtCorners(cell.Points) : Vec<Vec3d, 8>{};
    const auto valueAt = [&](const Vec3d& there) {
      return isGathered ? Blend(cell.Points, corners, there)
                        : AnyValue(mesh, {there, where.Cell}, first, 0);
    };
    const Mat3d changes = MakeVec<3>([&](int a) {
      const Vec3d step = half * ReferenceCell::Along(a);
      return a == 2 && cell.IsFlat() ? Vec3d{}
                                     : 1 / (2 * half) * (valueAt(r + step) - valueAt(r - step));
    });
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
