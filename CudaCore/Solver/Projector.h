#pragma once

#include "Solver/Fluid.h"

namespace cudaflow {

/// In the data's own units, over the nodes whose stencil reads no missing value.
struct DivergenceFigures {
  double Rms = 0;
  double Peak = 0;
};

/// Projects vectors that are where kernels can read them. Each solve starts from the one before.
class Projector {
public:
  /// `view` says how the vectors lie on the nodes, which must outlive the projector.
  Projector(Context& context, const FluidNodes& fluid, const StencilView& view);

  /// `peak` is about the largest component: in its units squares stay in range, at any scale.
  Convergence Solve(Context& context, const AnyValues& velocity, double peak,
                    const SolveLimits& limits);

  // The rest is about the last solve.
  Correction Change() const { return {View, XScale != 0 ? X.Data() : nullptr, XScale}; }
  double Scale() const { return 1 / Unit; }
  /// Writes the projected vectors, in place if need be. Returns |change| / |input|.
  double Subtract(Context& context, const AnyValues& velocity, const AnyOutput& output) const;
  DivergenceFigures DivergenceOf(Context& context, const AnyValues& vectors) const;

private:
  const Stencil& Nodes;
  const Subdomain& Share;
  StencilView View;
  Buffer<std::uint8_t> Flags;
  std::optional<Solver> Equations;
  Buffer<double> X;
  double XScale = 0;
  double Unit = 1;
};

} // namespace cudaflow
