#pragma once

#include "Base/Values.h"
#include "Solver/Stencil.h"

namespace cudaflow {

enum class NodeKind : std::uint8_t { Fluid, Solid, Missing };

CUDAFLOW_HOST_DEVICE inline Vec3i WithIndex(Vec3i node, int axis, int index) {
  node[axis] = index;
  return node;
}

/// A Stencil, and the arrays that lie on it, as kernels see them.
struct StencilView {
  /// Calls `visit(offset)` for each tuple of the arrays that stands for this node: more than one
  /// where a periodic axis repeats its end.
  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void VisitCopies(const Vec3i& node, const Visitor& visit) const {
    const Vec3i extra =
        MakeVec<3>([&](int a) { return node[a] == First[a] ? ArraySize[a] - Size[a] : 0; });
    for (int k = 0; k <= extra[2]; ++k) {
      for (int j = 0; j <= extra[1]; ++j) {
        for (int i = 0; i <= extra[0]; ++i) {
          visit(Offset(ArraySize, node + Vec3i{i, j, k} * (Size - First)));
        }
      }
    }
  }

  /// The mean of a node's copies.
  CUDAFLOW_HOST_DEVICE double Value(const AnyValues& vectors, const Vec3i& node, int c,
                                    int components = 3) const {
    if (ArraySize == Size) {
      return vectors[components * Offset(Size, node) + c];
    }
    double sum = 0;
    int copies = 0;
    VisitCopies(node, [&](Index i) {
      sum += vectors[components * i + c];
      ++copies;
    });
    return sum / copies;
  }

  CUDAFLOW_HOST_DEVICE Vec3d Vector(const AnyValues& vectors, const Vec3i& node) const {
    return MakeVec<3>([&](int c) { return Value(vectors, node, c); });
  }

  /// The component along one of the grid's axes.
  CUDAFLOW_HOST_DEVICE double Along(const AnyValues& vectors, const Vec3i& node, int axis) const {
    return Oriented ? Dot(Axes[axis], Vector(vectors, node)) : Value(vectors, node, axis);
  }

  /// `component(node, axis)` gives the field.
  template <class Component>
  CUDAFLOW_HOST_DEVICE double Divergence(const Vec3i& node, const Component& component) const {
    double sum = 0;
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      const Tap& tap = Taps[a][node[a]];
      if (tap.Lo != tap.Hi) {
        sum += tap.InverseLength * (component(WithIndex(node, a, tap.Hi), a) -
                                    component(WithIndex(node, a, tap.Lo), a));
      }
    }
    return sum;
  }

  CUDAFLOW_HOST_DEVICE NodeKind KindOf(const Vec3i& node) const {
    return Kinds[Offset(Size, node)];
  }

  /// Whether the projection may change this component; if not, it is 0.
  CUDAFLOW_HOST_DEVICE bool IsFree(const Vec3i& node, int axis) const {
    return KindOf(node) != NodeKind::Solid && !Taps[axis][node[axis]].OnWall;
  }

  CUDAFLOW_HOST_DEVICE double Weight(const Vec3i& node) const {
    return Taps[0][node[0]].Width * Taps[1][node[1]].Width * Taps[2][node[2]].Width;
  }

  /// Flipping every second node along the axes that have faces makes the matrix a Laplacian.
  CUDAFLOW_HOST_DEVICE double Sign(const Vec3i& node) const {
    return (Taps[0][node[0]].Flips != Taps[1][node[1]].Flips) == Taps[2][node[2]].Flips ? 1 : -1;
  }

  /// Whether a tuple of the arrays goes into this rank's sums: it is no copy, and not in the halo.
  CUDAFLOW_HOST_DEVICE bool Counts(const Vec3i& item) const {
    return item[0] < Owned[0] && item[1] < Owned[1] && item[2] < Owned[2];
  }

  /// The node that a tuple of the arrays stands for.
  CUDAFLOW_HOST_DEVICE Vec3i NodeOf(const Vec3i& item) const {
    return MakeVec<3>([&](int a) { return item[a] == Size[a] ? First[a] : item[a]; });
  }

  /// For arrays with one tuple for each node, and vectors along the grid's axes.
  StencilView OnNodes() const {
    return {Size, Size, Periodic, Taps, Identity, false, Kinds, Owned, First};
  }

  Vec3i Size;
  Vec3i ArraySize;
  Vec3i Periodic;
  Vec3<const Tap*> Taps;
  /// The grid's axes as unit world vectors.
  Mat3d Axes;
  bool Oriented;
  NodeKind* Kinds;
  /// See Subdomain.
  Vec3i Owned;
  /// The slots of the grid's first nodes.
  Vec3i First;
};

} // namespace cudaflow
