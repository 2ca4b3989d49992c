#pragma once

#include "Mesh/CellMap.h"

namespace cudaflow {

/// The map of a quadratic cell: that of its corners, and the bulge of each edge.
class CurvedMap : public CellMap {
public:
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE CurvedMap(const CellMap& corners,
                                                    const ExplicitMeshView& mesh, double later)
      : CellMap(corners) {
    const auto point = [&](int k) { return mesh.Point(Points[k], later); };
    CUDAFLOW_NO_UNROLL
    for (int edge = 0; edge < Reference().CurvedEdgeCount(); ++edge) {
      const CornerList ends = Reference().EdgeCorners(edge);
      const Vec3d middle = point(Reference().CornerCount() + edge);
      Bulges[edge] = 0.5 * (middle - point(ends[0]) + (middle - point(ends[1])));
    }
  }

  /// The box round the cell, from that round its corners. It is empty if a point is not finite.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Box Widened(const Box& box) const {
    Box bulges{{}, {}};
    bool isFinite = true;
    CUDAFLOW_NO_UNROLL
    for (int edge = 0; edge < Reference().CurvedEdgeCount(); ++edge) {
      bulges.Merge({Bulges[edge], Bulges[edge]});
      isFinite = isFinite && IsFinite(Bulges[edge]);
    }
    const double mostWeight = Reference().IsSimplex() ? 1.5 : 3; // of all edges together
    return isFinite ? Box{box.Low + mostWeight * bulges.Low, box.High + mostWeight * bulges.High}
                    : Box{};
  }

  CUDAFLOW_HOST_DEVICE Vec3d Offset(const Vec3d& r) const { return CellMap::Offset(r) + Bulge(r); }

  /// A central difference is exact for a parabola.
  CUDAFLOW_HOST_DEVICE Mat3d Jacobian(const Vec3d& r) const {
    return CellMap::Jacobian(r) + MakeVec<3>([&](int a) {
             const Vec3d half = 0.5 * ReferenceCell::Along(a);
             return Bulge(r + half) - Bulge(r - half);
           });
  }

private:
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d Bulge(Vec3d r) const {
    // With the shape and the edge known to the compiler, a weight is two or three products.
    const auto sixEdges = [&](CellShape shape, int first) {
      Vec3d sum{};
      CUDAFLOW_UNROLL
      for (int edge = first; edge < first + 6; ++edge) {
        sum = sum + ReferenceCell(shape).EdgeWeight(edge, r) * Bulges[edge];
      }
      return sum;
    };
    return Reference().IsSimplex() ? sixEdges(CellShape::QuadraticTetra, 0)
                                   : sixEdges(CellShape::QuadraticHexahedron, 0) +
                                         sixEdges(CellShape::QuadraticHexahedron, 6);
  }

  Vec<Vec3d, 12> Bulges{};
};

} // namespace cudaflow
