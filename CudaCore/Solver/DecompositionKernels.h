#pragma once

#include "Solver/ProjectionKernels.h"

namespace cudaflow {

/// Runs over the output arrays. Returns the weighted squares of the three parts.
struct SplitIntoParts {
  CUDAFLOW_HOST_DEVICE Sums<3> operator()(const Vec3i& item) const {
    const StencilView& on = Open.On;
    const Vec3i node = on.NodeOf(item);
    Vec3<Vec3d> parts = MakeVec<3>([&](int) { return VectorWithoutFluid(on.KindOf(node)); });
    Sums<3> energies;
    if (on.KindOf(node) == NodeKind::Fluid) {
      const Vec3d v = on.Vector(Velocity, node);
      const Vec3d curlFree = Open.At(node, v);
      const Vec3d notEnclosed = Walled.At(node, v);
      parts = {curlFree, v - notEnclosed, notEnclosed - curlFree};
      const double weight = on.Counts(item) ? on.Weight(node) : 0;
      energies.Values = MakeVec<3>(
          [&](int part) { return weight * Dot(Scale * parts[part], Scale * parts[part]); });
    }
    CUDAFLOW_UNROLL
    for (int part = 0; part < 3; ++part) {
      Parts[part].Store(3 * Offset(on.ArraySize, item), parts[part]);
    }
    return energies;
  }

  Correction Open;
  Correction Walled;
  AnyValues Velocity;
  double Scale;
  Vec3<AnyOutput> Parts;
};

/// The least-squares equations of a potential whose difference along each edge between two fluid
/// nodes is the correction's integral. Returns |b|^2.
struct SetUpPotential {
  CUDAFLOW_HOST_DEVICE Sum<double> operator()(const Vec3i& node) const {
    const StencilView& on = Change.On;
    unsigned flags = 0;
    double b = 0;
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      const Link link = Links[a][node[a]];
      const double area = on.Weight(node) / on.Taps[a][node[a]].Width;
      CUDAFLOW_UNROLL
      for (int side = 0; side < 2; ++side) {
        const bool isNext = side == 0;
        const Vec3i other = WithIndex(node, a, isNext ? link.Next : link.Previous);
        const double pull = Pulls[a][isNext ? node[a] : link.Previous];
        if (pull != 0 && on.Counts(node) && on.KindOf(node) == NodeKind::Fluid &&
            on.KindOf(other) == NodeKind::Fluid) {
          flags |= node_flags::Edge(a, isNext);
          b += (isNext ? -0.5 : 0.5) * area * pull * Scale * (Slope(node, a) + Slope(other, a));
        }
      }
    }
    Flags[Offset(on.Size, node)] = static_cast<std::uint8_t>(flags);
    B[Offset(on.Size, node)] = b;
    return {b * b};
  }

  CUDAFLOW_HOST_DEVICE double Slope(const Vec3i& node, int a) const {
    if (Normal >= 0) {
      const int other = 3 - Normal - a;
      const double left = Change.On.Along(Velocity, node, other) - CorrectionAlong(node, other);
      return a == (Normal + 1) % 3 ? left : -left;
    }
    return CorrectionAlong(node, a);
  }

  CUDAFLOW_HOST_DEVICE double CorrectionAlong(const Vec3i& node, int a) const {
    return Change.On.IsFree(node, a) ? Change.Gradient(node, a)
                                     : Change.On.Along(Velocity, node, a);
  }

  Correction Change;
  AnyValues Velocity;
  double Scale;
  Vec3<const Link*> Links;
  /// The weight of the edge to a node's next, times its signed length.
  Vec3<const double*> Pulls;
  std::uint8_t* Flags;
  double* B;
  /// For a stream function, the axis along which the grid is flat. Otherwise -1.
  int Normal;
};

/// Returns the weighted sum of X over the fluid, and the sum of the weights.
struct SumOverFluid {
  CUDAFLOW_HOST_DEVICE Sums<2> operator()(const Vec3i& node) const {
    const double weight = On.KindOf(node) == NodeKind::Fluid ? On.Weight(node) : 0;
    return {{weight * X[Offset(On.Size, node)], weight}};
  }

  StencilView On;
  const double* X;
};

/// Runs over the output array.
struct WritePotential {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& item) const {
    const Vec3i node = On.NodeOf(item);
    const double potential = X != nullptr ? XScale * (X[Offset(On.Size, node)] - Mean) : 0;
    Output.Store<1>(Offset(On.ArraySize, item),
                    {On.KindOf(node) == NodeKind::Fluid ? potential : NaN});
  }

  StencilView On;
  /// Null if there was nothing to solve.
  const double* X;
  double Mean;
  double XScale;
  AnyOutput Output;
};

} // namespace cudaflow
