#pragma once

#include "Field/ArrayWriter.h"
#include "Solver/CompactStencil.h"
#include "Solver/Project.h"

namespace cudaflow {

/// The least-squares equations of a potential whose difference along each edge between two fluid
/// nodes is the integral of `Slope(node, axis)`. Returns |b|^2.
template <class Slopes>
struct SetUpPotential {
  CUDAFLOW_HOST_DEVICE Sum<double> operator()(const Vec3i& node) const {
    const StencilView& on = Round.On;
    unsigned flags = 0;
    double b = 0;
    CUDAFLOW_UNROLL
    for (int side = 0; side < 6; ++side) {
      const int a = side / 2;
      const bool isNext = side % 2 == 0;
      const double area = on.Weight(node) / on.Taps[a][node[a]].Width;
      const Vec3i other = Round.AnyFrom(node, a, isNext).Node;
      const double pull = Pulls[a][isNext ? node[a] : other[a]];
      if (pull != 0 && on.Counts(node) && Round.IsFluid(node) && Round.IsFluid(other)) {
        flags |= node_flags::Edge(a, isNext);
        b += (isNext ? -0.5 : 0.5) * area * pull * Scale * (Slope(node, a) + Slope(other, a));
      }
    }
    Flags[Round.At(node)] = static_cast<std::uint8_t>(flags);
    B[Round.At(node)] = b;
    return {b * b};
  }

  FluidNeighbours Round;
  Vec3<const double*> Pulls;
  Slopes Slope;
  double Scale;
  std::uint8_t* Flags;
  double* B;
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

/// The scalar of mean 0 whose gradient is nearest to the slopes, which `scale` brings to about 1.
template <class Slopes>
HostArray FitPotential(Context& context, const ProjectionJob& job, const FluidNodes& fluid,
                       const CompactStencil& stencil, const Slopes& slopes, double scale,
                       Convergence& solves) {
  const Buffer<std::uint8_t> flags(context, fluid.Count());
  Buffer<double> b(context, fluid.Count());
  const SetUpPotential<Slopes> setUp{stencil.View, stencil.Pulls.View(), slopes,
                                     scale,        flags.Data(),         b.Data()};
  const double norm = std::sqrt(LaunchOnAllRanks(context, fluid.View.Size, setUp).Value);

  Buffer<double> x;
  double mean = 0;
  if (norm > 0) {
    solves.Merge(Solver(context, stencil.Matrix, fluid.Share, flags.Data())
                     .Solve(context, std::move(b), norm, job.Limits, x));
    const auto sums =
        LaunchOnAllRanks(context, fluid.View.Owned, SumOverFluid{fluid.View, x.Data()}).Values;
    mean = sums[0] / sums[1];
  }
  const double unit = norm * fluid.Nodes.ShortestSide / scale;
  return WriteWhole(context, job.OutputType, 1, Volume(fluid.View.ArraySize),
                    [&](const AnyOutput& output) {
                      Launch(context, fluid.View.ArraySize,
                             WritePotential{fluid.View, x.Data(), mean, unit, output});
                    });
}

} // namespace cudaflow
