#pragma once

#include "Solver/Fluid.h"

namespace cudaflow {

/// The fluid nodes beside each node, as kernels see them.
struct FluidNeighbours {
  struct Step {
    CUDAFLOW_HOST_DEVICE bool Exists() const { return InverseGap != 0; }

    Vec3i Node;
    /// Signed, in units of the shortest cell side.
    double InverseGap;
  };

  /// To the next node along an axis or the previous one, whatever its kind.
  CUDAFLOW_HOST_DEVICE Step AnyFrom(const Vec3i& node, int a, bool isNext) const {
    const Link link = Links[a][node[a]];
    return isNext ? Step{WithIndex(node, a, link.Next), InverseGaps[a][node[a]]}
                  : Step{WithIndex(node, a, link.Previous), -InverseGaps[a][link.Previous]};
  }

  CUDAFLOW_HOST_DEVICE Step From(const Vec3i& node, int a, bool isNext) const {
    const Step step = AnyFrom(node, a, isNext);
    return {step.Node, IsFluid(step.Node) ? step.InverseGap : 0};
  }

  /// Calls `visit(axis, step)` for each of the six that exists.
  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void Visit(const Vec3i& node, const Visitor& visit) const {
    CUDAFLOW_UNROLL
    for (int side = 0; side < 6; ++side) {
      if (const Step step = From(node, side / 2, side % 2 == 0); step.Exists()) {
        visit(side / 2, step);
      }
    }
  }

  CUDAFLOW_HOST_DEVICE bool IsFluid(const Vec3i& node) const {
    return On.KindOf(node) == NodeKind::Fluid;
  }
  CUDAFLOW_HOST_DEVICE Index At(const Vec3i& node) const { return Offset(On.Size, node); }

  StencilView On;
  /// They wrap on every axis.
  Vec3<const Link*> Links;
  /// To each node's next. It is 0 past an end that is not periodic.
  Vec3<const double*> InverseGaps;
};

/// Joins each node to the ones beside it, where Stencil joins it to the second next.
class CompactStencil {
public:
  /// Under MPI, the fluid's halo must wrap: see Stencil::ShareIn.
  CompactStencil(Context& context, const Fluid& fluid, const FluidNodes& nodes);

  /// The Laplacian, with no edge across a seam: a potential need not be periodic.
  LaplacianTables Matrix;
  /// The weight of the edge to a node's next, times its signed length.
  AxisTables<double> Pulls;
  FluidNeighbours View{};

private:
  AxisTables<Link> Links;
  AxisTables<double> InverseGaps;
};

} // namespace cudaflow
