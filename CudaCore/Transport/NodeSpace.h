#pragma once

#include "Mesh/RegularMesh.h"

namespace cudaflow {

/// A node's two neighbours along an axis. Where it has none, it names itself.
struct Neighbours {
  int Lo;
  int Hi;
  /// The second derivative is the sum of each weight times the difference to that neighbour.
  double LoWeight;
  double HiWeight;
  /// One over the distance to the nearer one.
  double InverseGap;
};

/// The cell of nodes round a place.
struct NodeCell {
  Vec3i Lo;
  Vec3i Hi;
  Vec3d Weight;
  /// How many cells the place lies beyond an open face, up to 1.
  double Beyond;
};

/// The nodes of a Stencil as things move between them. A place is an index that need not be whole,
/// and a move is a distance along each of the grid's own axes.
struct NodeSpace {
  /// Along a periodic axis the place goes on counting.
  CUDAFLOW_HOST_DEVICE Vec3d Reach(const Vec3i& node, const Vec3d& move) const {
    return MakeVec<3>([&](int a) {
      const MeshAxis<double>& axis = Axes[a];
      if (axis.Type == Axis::Kind::Uniform) {
        return node[a] + move[a] * axis.InverseSpacing;
      }
      const double unwrapped = axis.CoordinateOf(node[a]) + move[a];
      const double turns = std::floor((unwrapped - axis.Low) * axis.InversePeriod);
      const double x = unwrapped - turns * (axis.High - axis.Low);
      const int cell = axis.CellOf(Clamp(x, axis.Low, axis.High));
      return cell + (x - axis.CoordinateOf(cell)) / axis.WidthOf(cell) +
             (axis.Spacing > 0 ? turns : -turns) * Size[a];
    });
  }

  /// The indices are always safe to read.
  CUDAFLOW_HOST_DEVICE NodeCell Locate(const Vec3d& place) const {
    const auto found = Cells.Locate(place);
    NodeCell cell{found.Lo, found.Hi, found.Weight, 0};
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      if (Ends[a] == Boundary::Open) {
        cell.Beyond = Clamp(Max(-place[a], place[a] - (Size[a] - 1)), cell.Beyond, 1.0);
      }
      if (cell.Weight[a] == 1) { // on the last node, the one before it must not count
        cell.Lo[a] = cell.Hi[a];
        cell.Weight[a] = 0;
      }
    }
    return cell;
  }

  Vec3i Size;
  /// Open, Periodic or Wall.
  Vec3<Boundary> Ends;
  Vec3<MeshAxis<double>> Axes;
  UniformMesh<double> Cells;
  Vec3<const Neighbours*> Beside;
};

} // namespace cudaflow
