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

/// For FitPotential: what a projection takes away. The projection's own unknown is no use as its
/// potential, as its even and odd nodes differ by any constant.
struct CorrectionSlopes {
  CUDAFLOW_HOST_DEVICE double operator()(const Vec3i& node, int a) const {
    if (Normal >= 0) {
      const int other = 3 - Normal - a;
      const double left = Change.On.Along(Velocity, node, other) - Along(node, other);
      return a == (Normal + 1) % 3 ? left : -left;
    }
    return Along(node, a);
  }

  CUDAFLOW_HOST_DEVICE double Along(const Vec3i& node, int a) const {
    return Change.On.IsFree(node, a) ? Change.Gradient(node, a)
                                     : Change.On.Along(Velocity, node, a);
  }

  Correction Change;
  AnyValues Velocity;
  /// With the axis along which the grid is flat, they are instead those of the stream function of
  /// what the projection leaves. Otherwise -1.
  int Normal;
};

} // namespace cudaflow
