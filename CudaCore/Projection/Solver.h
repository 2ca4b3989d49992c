#pragma once

#include "Projection/Multigrid.h"

namespace cudaflow {

/// The finest level of a Laplacian (see Laplacian.h), as its owner describes it.
struct LaplacianTables {
  LinkedAxes Axes;
  std::array<std::vector<LinkWeights<double>>, 3> Weights;
};

struct SolveLimits {
  /// Of the residual's norm, as a share of the right-hand side's.
  double Tolerance;
  int MaximumIterations;
};

struct Solution {
  /// For the right-hand side scaled to norm 1.
  Buffer<double> X;
  int Iterations = 0;
  double Residual = 1;
  bool Converged = false;
};

/// The memory that Solve needs for each node, its right-hand side included.
constexpr double SolverBytesPerNode = 52;

/// Solves A x = b / |b| by conjugate gradients in double, with a multigrid preconditioner. In
/// float32 the residual can stall above 1e-6 and then grow. A may be singular if b is in its range.
Solution Solve(Context& context, const LaplacianTables& tables, const std::uint8_t* flags,
               Buffer<double> b, double normOfB, const SolveLimits& limits);

} // namespace cudaflow
