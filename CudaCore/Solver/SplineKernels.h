#pragma once

// A smoothing spline solves (W + R) x = W v, where W holds the samples' weights and x . R x is the
// sum of the squared second differences, each times the stiffness at its node. They are in units of
// the cell there, as each sample has its own noise however the grid is stretched.

#include "Solver/CompactStencil.h"

namespace cudaflow {

/// At a node: those along each axis, and those in the square towards the next two axes' next nodes.
struct SecondDifferences {
  Vec3<float> Pure;
  Vec3<float> Mixed;
};

/// Calls `visit(axis, isMixed, second difference, its factor)` for those that read only fluid. The
/// factor is what the difference has beyond its transpose in MultiplySpline.
template <class Visitor>
CUDAFLOW_HOST_DEVICE void VisitSecondDifferences(const FluidNeighbours& round, const double* x,
                                                 const Vec3i& node, const Visitor& visit) {
  const auto next = MakeVec<3>([&](int a) { return round.From(node, a, true); });
  const auto rise = [&](const Vec3i& to) { return x[round.At(to)] - x[round.At(node)]; };
  CUDAFLOW_UNROLL
  for (int a = 0; a < 3; ++a) {
    const FluidNeighbours::Step& ahead = next[a];
    if (const FluidNeighbours::Step behind = round.From(node, a, false);
        ahead.Exists() && behind.Exists()) {
      const double factor = 2 / (ahead.InverseGap - behind.InverseGap);
      visit(a, false,
            factor * (ahead.InverseGap * rise(ahead.Node) - behind.InverseGap * rise(behind.Node)),
            factor);
    }
    const int b = (a + 1) % 3;
    const Vec3i opposite = WithIndex(ahead.Node, b, next[b].Node[b]);
    if (ahead.Exists() && next[b].Exists() && round.IsFluid(opposite)) {
      constexpr double factor = 1.4142135623730951; // a Hessian has each twice
      visit(a, true, factor * (rise(opposite) - rise(ahead.Node) - rise(next[b].Node)), factor);
    }
  }
}

struct SplineView {
  CUDAFLOW_HOST_DEVICE double StiffnessAt(Index i) const {
    return Smoothing * (Stiffness != nullptr ? Stiffness[i] : 1);
  }

  /// On an edge to a node with no sample. It settles what second differences leave open.
  CUDAFLOW_HOST_DEVICE double Tension(Index i, Index other) const {
    return Weights[i] > 0 && Weights[other] > 0 ? 0 : 1e-3 * Min(1.0, Smoothing);
  }

  FluidNeighbours Round;
  /// 0 outside the fluid too.
  const float* Weights;
  /// Null for 1 everywhere.
  const float* Stiffness;
  double Smoothing;
};

/// The first half of R x.
struct BendSpline {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    const Index i = Spline.Round.At(node);
    if (Spline.Round.IsFluid(node)) {
      SecondDifferences moments{};
      VisitSecondDifferences(Spline.Round, X, node,
                             [&](int a, bool isMixed, double difference, double factor) {
                               (isMixed ? moments.Mixed : moments.Pure)[a] =
                                   static_cast<float>(Spline.StiffnessAt(i) * factor * difference);
                             });
      Moments[i] = moments;
    }
  }

  SplineView Spline;
  const double* X;
  /// Only the fluid's are written.
  SecondDifferences* Moments;
};

/// Q = (W + R) P. Returns P . Q.
struct MultiplySpline {
  CUDAFLOW_HOST_DEVICE Sum<double> operator()(const Vec3i& node) const {
    const FluidNeighbours& round = Spline.Round;
    const Index i = round.At(node);
    double product = 0;
    if (round.IsFluid(node)) {
      const SecondDifferences own = Moments[i];
      product = Spline.Weights[i] * P[i] + own.Mixed[0] + own.Mixed[1] + own.Mixed[2];
      CUDAFLOW_UNROLL
      for (int side = 0; side < 6; ++side) {
        const int a = side / 2;
        const bool isNext = side % 2 == 0;
        const FluidNeighbours::Step step = round.From(node, a, isNext);
        if (!step.Exists()) {
          continue;
        }
        const Index j = round.At(step.Node);
        product +=
            (isNext ? 1 : -1) * step.InverseGap * (double{Moments[j].Pure[a]} - own.Pure[a]) +
            Spline.Tension(i, j) * (P[i] - P[j]);
        if (!isNext) {
          const FluidNeighbours::Step opposite = round.From(step.Node, (a + 1) % 3, false);
          product += (opposite.Exists() ? Moments[round.At(opposite.Node)].Mixed[a] : 0.0) -
                     Moments[j].Mixed[a] - Moments[j].Mixed[(a + 2) % 3];
        }
      }
    }
    Q[i] = product;
    return {P[i] * product};
  }

  SplineView Spline;
  const SecondDifferences* Moments;
  const double* P;
  double* Q;
};

/// A Laplacian with sinks whose square is like W + R.
struct SetUpSplineRoot {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    const Index i = Spline.Round.At(node);
    const bool isFluid = Spline.Round.IsFluid(node);
    const auto toNext = MakeVec<3>([&](int a) {
      const bool isJoined = isFluid && Spline.Round.From(node, a, true).Exists();
      return isJoined ? static_cast<float>(std::sqrt(Spline.StiffnessAt(i))) : 0.0F;
    });
    Nodes[i] = {toNext, std::sqrt(Spline.Weights[i])};
  }

  SplineView Spline;
  CoarseNode* Nodes;
};

} // namespace cudaflow
