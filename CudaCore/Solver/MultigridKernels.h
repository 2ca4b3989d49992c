#pragma once

#include "Solver/Laplacian.h"

namespace cudaflow {

/// The one or two finer nodes that make up a coarse node along an axis.
struct Children {
  int First;
  int Second; // negative if there is only one
};

template <class Visitor>
CUDAFLOW_HOST_DEVICE void VisitChildren(const Vec3<const Children*>& tables, const Vec3i& parent,
                                        const Visitor& visit) {
  const auto children = MakeVec<3>([&](int a) { return tables[a][parent[a]]; });
  CUDAFLOW_UNROLL
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3i child = MakeVec<3>(
        [&](int a) { return ((corner >> a) & 1) != 0 ? children[a].Second : children[a].First; });
    if (child[0] >= 0 && child[1] >= 0 && child[2] >= 0) {
      visit(child);
    }
  }
}

/// One Jacobi sweep. A null `X` stands for zero.
template <class Laplacian>
struct Smooth {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    const Index i = Offset(A.Graph.Size, node);
    const float diagonal = DiagonalOf(A, node, i);
    const float step = diagonal > 0 ? Omega / diagonal : 0;
    Result[i] = X == nullptr ? step * B[i] : X[i] + step * (B[i] - ProductOf(A, X, node, i));
  }

  Laplacian A;
  const float* B;
  const float* X;
  float Omega;
  float* Result;
};

template <class Laplacian>
struct RestrictResidual {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& parent) const {
    float sum = 0;
    VisitChildren(Families, parent, [&](const Vec3i& child) {
      const Index i = Offset(A.Graph.Size, child);
      sum += B[i] - ProductOf(A, X, child, i);
    });
    CoarseB[Offset(CoarseSize, parent)] = sum;
  }

  Laplacian A;
  const float* B;
  const float* X;
  Vec3<const Children*> Families;
  Vec3i CoarseSize;
  float* CoarseB;
};

template <class Laplacian>
struct AddParents {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    const Index i = Offset(A.Graph.Size, node);
    if (DiagonalOf(A, node, i) > 0) {
      X[i] += CoarseX[Offset(CoarseSize, MakeVec<3>([&](int a) { return Parents[a][node[a]]; }))];
    }
  }

  Laplacian A;
  Vec3<const int*> Parents;
  Vec3i CoarseSize;
  const float* CoarseX;
  float* X;
};

/// Sums the edges that leave each parent. An edge to a node held at 0 becomes a sink.
template <class Laplacian>
struct Coarsen {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& parent) const {
    CoarseNode sum{};
    VisitChildren(Families, parent, [&](const Vec3i& child) {
      const Index i = Offset(A.Graph.Size, child);
      sum.Sink += A.Sink(i);
      A.VisitEdges(child, i, [&](int a, bool isNext, Index other, float weight) {
        if (A.IsHeld(other)) {
          sum.Sink += weight;
        } else if (isNext && Parents[a][A.Graph.Links[a][child[a]].Next] != parent[a]) {
          sum.ToNext[a] += EdgeScale[a] * weight;
        }
      });
    });
    Nodes[Offset(CoarseSize, parent)] = sum;
  }

  Laplacian A;
  Vec3<const Children*> Families;
  Vec3<const int*> Parents;
  /// A half along the axes that are coarsened, whose edges are now twice as long.
  Vec3<float> EdgeScale;
  Vec3i CoarseSize;
  CoarseNode* Nodes;
};

} // namespace cudaflow
