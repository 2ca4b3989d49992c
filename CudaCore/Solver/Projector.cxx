#include "Solver/Projector.h"

namespace cudaflow {

Projector::Projector(Context& context, const FluidNodes& fluid, const StencilView& view)
    : Nodes(fluid.Nodes), Share(fluid.Share), View(view), Flags(context, Volume(view.Size)) {}

Convergence Projector::Solve(Context& context, const AnyValues& velocity, double peak,
                             const SolveLimits& limits) {
  Unit = std::isnormal(peak) ? peak : 1;
  Buffer<double> b(context, Flags.Size());
  const Sums<2> squares = LaunchOnAllRanks(
      context, View.Size, SetUpEquations{View, velocity, Scale(), Flags.Data(), b.Data()});
  Share.ExchangeHalo(context, Flags.Data());
  const double norm = std::sqrt(squares.Values[0]);
  // Below this floor b is rounding, and fitting it would wreck a field that is already right.
  const double floor = 1e-14 * std::sqrt(squares.Values[1]);
  XScale = norm > floor ? norm * Unit : 0;
  if (XScale == 0) {
    return {};
  }
  if (!Equations) {
    Equations.emplace(context, Nodes.Matrix, Share, Flags.Data());
  }
  return Equations->Solve(context, std::move(b), norm,
                          {Max(limits.Tolerance, floor / norm), limits.MaximumIterations}, X);
}

double Projector::Subtract(Context& context, const AnyValues& velocity,
                           const AnyOutput& output) const {
  const auto squares = LaunchOnAllRanks(context, View.ArraySize,
                                        SubtractGradient{Change(), velocity, Scale(), output})
                           .Values;
  return squares[1] > 0 ? std::sqrt(squares[0] / squares[1]) : 0;
}

DivergenceFigures Projector::DivergenceOf(Context& context, const AnyValues& vectors) const {
  const DivergenceSums sums = LaunchOnAllRanks(
      context, View.Owned, MeasureDivergence{View, Flags.Data(), vectors, Scale()});
  const double unit = Unit / Nodes.ShortestSide;
  return {unit * std::sqrt(sums.Squares / static_cast<double>(Max<Index>(1, sums.Count))),
          unit * sums.Peak};
}

} // namespace cudaflow
