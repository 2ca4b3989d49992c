#pragma once

#include "Solver/StencilView.h"
#include "Transport/NodeSpace.h"

namespace cudaflow {

struct AddBuoyancy {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const double lift = Buoyancy * Temperature[i] - Weight * Density[i];
    for (int a = 0; a < 3; ++a) {
      Velocity[3 * i + a] = std::isnan(lift) ? 0 : Velocity[3 * i + a] + lift * Kick[a];
    }
  }

  const double* Temperature;
  const double* Density;
  double Buoyancy;
  double Weight;
  /// The upward unit vector, times the step.
  Vec3d Kick;
  double* Velocity;
};

/// Takes the pattern that alternates from node to node along one axis out of a velocity.
///
/// Central differences cannot tell that pattern from a constant. So the projection answers any of
/// it that sharp fronts have made with a pressure that alternates too, and reaches as far as a
/// smooth one does. This is Shapiro's filter, 1 - D^T D / 16 with D the second difference: it
/// removes the pattern whole, changes smooth flow at fourth order, and never adds energy.
struct RemoveOddEven {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    const int own = node[Along];
    const Neighbours& beside = Space.Beside[Along][own];
    // A node with one neighbour stands for half a cell, and sees that one on both sides.
    const int lo = beside.Lo != own ? beside.Lo : beside.Hi;
    const int hi = beside.Hi != own ? beside.Hi : beside.Lo;
    const Vec3d change =
        SecondDifference(node, lo) + SecondDifference(node, hi) - 2.0 * SecondDifference(node, own);
    const Vec3d v = VelocityAt(node);
    for (int a = 0; a < 3; ++a) {
      New[3 * Offset(Space.Size, node) + a] = On.IsFree(node, a) ? v[a] - change[a] / 16 : 0;
    }
  }

  CUDAFLOW_HOST_DEVICE Vec3d VelocityAt(const Vec3i& node) const {
    return MakeVec<3>([&](int a) {
      return On.Taps[a][node[a]].OnWall ? 0 : Old[3 * Offset(Space.Size, node) + a];
    });
  }

  /// 0 where it would reach a solid or pass an open face. A wall is a mirror.
  CUDAFLOW_HOST_DEVICE Vec3d SecondDifference(const Vec3i& line, int index) const {
    const Neighbours& beside = Space.Beside[Along][index];
    const Vec3i node = WithIndex(line, Along, index);
    const Vec3i lo = WithIndex(line, Along, beside.Lo);
    const Vec3i hi = WithIndex(line, Along, beside.Hi);
    const bool onFace = beside.Lo == index || beside.Hi == index;
    if ((onFace && Space.Ends[Along] == Boundary::Open) || On.KindOf(lo) != NodeKind::Fluid ||
        On.KindOf(node) != NodeKind::Fluid || On.KindOf(hi) != NodeKind::Fluid) {
      return {};
    }
    const Vec3d difference = VelocityAt(lo) + VelocityAt(hi) - 2.0 * VelocityAt(node);
    return MakeVec<3>(
        [&](int a) { return !onFace ? difference[a] : (a == Along ? 0 : 2 * difference[a]); });
  }

  StencilView On;
  NodeSpace Space;
  int Along;
  const double* Old;
  double* New;
};

} // namespace cudaflow
