#pragma once

#include "Mesh/Blanking.h"
#include "Mesh/CellSetView.h"
#include "Mesh/CellTree.h"

namespace cudaflow {

/// World positions in float or double.
struct PointArray {
  CUDAFLOW_HOST_DEVICE Vec3d operator[](Index id) const {
    return AreFloat ? Cast<double>(static_cast<const Vec3<float>*>(Data)[id])
                    : static_cast<const Vec3d*>(Data)[id];
  }

  CUDAFLOW_HOST_DEVICE Vec<Vec3d, 8> AtCorners(const CellPoints& points) const {
    return AreFloat ? points.Gather<double>(static_cast<const Vec3<float>*>(Data))
                    : points.Gather<double>(static_cast<const Vec3d*>(Data));
  }

  const void* Data = nullptr;
  bool AreFloat = false;
};

/// An ExplicitMesh as kernels see it: at one time, or on its way to the points of a later one.
struct ExplicitMeshView {
  CUDAFLOW_HOST_DEVICE bool Moves() const { return LaterPoints.Data != nullptr; }

  /// `later` is the share of that way.
  CUDAFLOW_HOST_DEVICE Vec3d Point(int id, double later) const {
    return Moves() ? Lerp(Points[id], LaterPoints[id], later) : Points[id];
  }

  CUDAFLOW_HOST_DEVICE Vec<Vec3d, 8> CornersOf(const CellPoints& points, double later) const {
    const Vec<Vec3d, 8> corners = Points.AtCorners(points);
    if (!Moves()) {
      return corners;
    }
    const Vec<Vec3d, 8> next = LaterPoints.AtCorners(points);
    return MakeVec<8>([&](int k) { return Lerp(corners[k], next[k], later); });
  }

  /// Whether a position in a cell may belong to another.
  CUDAFLOW_HOST_DEVICE bool NeedsSearch(int cell, const CellPoints& points) const {
    return (Overlapped != nullptr && Overlapped[cell] != 0) || Hides(cell, points);
  }

  CUDAFLOW_HOST_DEVICE bool Hides(int cell, const CellPoints& points) const {
    bool hides = Hidden.FlagsCell(cell);
    if (Hidden.PointFlags != nullptr) {
      points.ForEach([&](int id) { hides = hides || Hidden.FlagsPoint(id); });
    }
    return hides;
  }

  CellSetView Cells;
  PointArray Points;
  PointArray LaterPoints;
  CellTree Tree;
  /// Unless null, 1 for each cell that a cell of an earlier block may reach into.
  const std::uint8_t* Overlapped = nullptr;
  Blanking Hidden;
};

/// Where a position lies with respect to one cell.
struct CellPlace {
  /// A position this little outside a cell, in parametric units, is in it.
  static constexpr double Slack = 1e-7;

  CUDAFLOW_HOST_DEVICE bool IsInside() const { return Margin >= -Slack; }
  CUDAFLOW_HOST_DEVICE bool IsKnown() const { return Margin > -Infinity; }

  /// Parametric coordinates, or for a polyhedron the offset from one of its points.
  Vec3d R{};
  /// The distance to the nearest face, which is negative outside.
  double Margin = -Infinity;
  /// That face, or -1.
  int Face = -1;
};

/// Where a segment leaves a cell.
struct CellExit {
  /// Of the segment. It is infinite if the segment ends in the cell.
  double Share = Infinity;
  /// -1 if none was found, as in a collapsed cell.
  int Face = -1;
  Vec3d Position{};
  Vec3d R{};
};

/// One that no mesh is aligned with.
CUDAFLOW_HOST_DEVICE inline Vec3d SkewDirection() {
  return {0.5615289, 0.3392173, 0.7547286};
}

/// Gaps between blocks are crossed if they are narrower than this share of a cell.
constexpr double WidestGap = 0.1;

/// What lies round a CellExit.
struct FaceCrossing {
  Vec3d OutwardNormal;
  /// A point WidestGap beyond the face, and a little nearer to its middle.
  Vec3d Beyond;
};

} // namespace cudaflow
