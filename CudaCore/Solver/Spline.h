#pragma once

#include "Solver/SplineKernels.h"

namespace cudaflow {

/// Solves the equations of SplineKernels.h for one smoothing, on one rank.
class Spline {
public:
  /// What the arguments point to must outlive this.
  Spline(Context& context, const SplineView& view, const CompactStencil& stencil,
         const Subdomain& share);

  /// As ConjugateGradients. `misfit` is the weighted sum of the squared samples, or 0.
  Convergence Solve(Context& context, Buffer<double> b, double normOfB, double misfit,
                    const SolveLimits& limits, Buffer<double>& x);

private:
  SplineView View;
  const Subdomain& Share;
  Buffer<SecondDifferences> Moments;
  Buffer<CoarseNode> Root;
  Multigrid InverseRoot;
};

} // namespace cudaflow
