#pragma once

// The solver's matrix is a graph Laplacian on a box of nodes, each joined to one `next` and one
// `previous` node along every axis:
//
//   (A x)_p = sink_p x_p + sum over p's six edges of weight * (x_p - x_neighbour)
//
// Per-axis tables say who the neighbours are, so one solver serves every kind of boundary.

#include "Base/Vec.h"

namespace cudaflow {

/// A node's neighbours along one axis. A node with none names itself.
struct alignas(8) Link {
  int Next;
  int Previous;
};

/// On the finest level an edge's weight is its own axis's ToNext or ToPrevious, times the Width of
/// the other two axes.
template <class Real>
struct alignas(16) LinkWeights {
  Real ToNext;
  Real ToPrevious;
  Real Width;
};

/// One byte for each node of the finest level.
namespace node_flags {

CUDAFLOW_HOST_DEVICE constexpr unsigned Edge(int axis, bool next) {
  return 1U << (2 * axis + (next ? 0 : 1));
}

/// The node stays at 0. It has no edges of its own, though its neighbours keep theirs to it.
constexpr unsigned HeldAtZero = 1U << 6;

} // namespace node_flags

struct NodeGraph {
  CUDAFLOW_HOST_DEVICE Index Stride(int axis) const {
    return axis == 0 ? 1 : Index{Size[0]} * (axis == 1 ? 1 : Size[1]);
  }

  Vec3i Size;
  Vec3<const Link*> Links;
};

/// The finest level, whose weights are worked out from a byte and some tables rather than read.
template <class Real>
struct FineLaplacian {
  using Value = Real;

  /// Calls `visit(axis, isNext, neighbour's offset, weight)` for six edges; absent ones weigh 0.
  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void VisitEdges(const Vec3i& node, Index offset,
                                       const Visitor& visit) const {
    const unsigned flags = Flags[offset];
    const auto weights = MakeVec<3>([&](int a) { return Weights[a][node[a]]; });
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      const Link link = Graph.Links[a][node[a]];
      const Real area = weights[(a + 1) % 3].Width * weights[(a + 2) % 3].Width;
      visit(a, true, offset + (link.Next - node[a]) * Graph.Stride(a),
            (flags & node_flags::Edge(a, true)) != 0 ? area * weights[a].ToNext : 0);
      visit(a, false, offset + (link.Previous - node[a]) * Graph.Stride(a),
            (flags & node_flags::Edge(a, false)) != 0 ? area * weights[a].ToPrevious : 0);
    }
  }

  CUDAFLOW_HOST_DEVICE Real Sink(Index /*offset*/) const { return 0; }
  CUDAFLOW_HOST_DEVICE bool IsHeld(Index offset) const {
    return (Flags[offset] & node_flags::HeldAtZero) != 0;
  }

  NodeGraph Graph;
  Vec3<const LinkWeights<Real>*> Weights;
  const std::uint8_t* Flags;
};

struct alignas(16) CoarseNode {
  Vec3<float> ToNext;
  float Sink;
};

struct CoarseLaplacian {
  using Value = float;

  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void VisitEdges(const Vec3i& node, Index offset,
                                       const Visitor& visit) const {
    const CoarseNode own = Nodes[offset];
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      const Link link = Graph.Links[a][node[a]];
      const Index previous = offset + (link.Previous - node[a]) * Graph.Stride(a);
      visit(a, true, offset + (link.Next - node[a]) * Graph.Stride(a), own.ToNext[a]);
      visit(a, false, previous, Nodes[previous].ToNext[a]);
    }
  }

  CUDAFLOW_HOST_DEVICE float Sink(Index offset) const { return Nodes[offset].Sink; }
  CUDAFLOW_HOST_DEVICE bool IsHeld(Index /*offset*/) const { return false; }

  NodeGraph Graph;
  const CoarseNode* Nodes;
};

template <class Laplacian>
CUDAFLOW_HOST_DEVICE auto DiagonalOf(const Laplacian& a, const Vec3i& node, Index offset) {
  auto diagonal = a.Sink(offset);
  a.VisitEdges(node, offset, [&](int, bool, Index, auto weight) { diagonal += weight; });
  return diagonal;
}

template <class Laplacian>
CUDAFLOW_HOST_DEVICE auto ProductOf(const Laplacian& a, const typename Laplacian::Value* x,
                                    const Vec3i& node, Index offset) {
  const auto own = x[offset];
  auto product = a.Sink(offset) * own;
  a.VisitEdges(node, offset,
               [&](int, bool, Index other, auto weight) { product += weight * (own - x[other]); });
  return product;
}

} // namespace cudaflow
