#pragma once

#include "Solver/Multigrid.h"

namespace cudaflow {

/// The finest level of a Laplacian (see Laplacian.h), as its owner describes it.
struct LaplacianTables {
  LinkedAxes Axes;
  std::array<std::vector<LinkWeights<double>>, 3> Weights;
};

struct SolveLimits {
  /// Throws Error.
  void Validate() const;

  /// Of the residual's norm, as a share of the right-hand side's.
  double Tolerance = 1e-6;
  int MaximumIterations = 500;
};

struct Convergence {
  void Merge(const Convergence& other) {
    Iterations += other.Iterations;
    Residual = Max(Residual, other.Residual);
    Converged = Converged && other.Converged;
  }

  int Iterations = 0;
  /// As a share of the right-hand side.
  double Residual = 0;
  bool Converged = true;
};

/// The memory that a solve needs for each node, its right-hand side included.
constexpr double SolverBytesPerNode = 52;

/// A symmetric matrix A with no negative eigenvalue, on this rank's nodes and their halo.
struct LinearSystem {
  const Subdomain& Share;
  /// Writes q = A p on this rank's own nodes, and returns p . q over all ranks.
  std::function<double(const double* p, double* q)> Multiply;
  /// An approximate solution of A z = r, valid until the next call.
  std::function<const float*(const float* r)> Precondition;
  /// Unless 0, the constant of a least-squares objective, x . A x - 2 b . x + Misfit. The search
  /// then also ends once a step lowers that by less than the tolerance's share.
  double Misfit = 0;
};

/// Solves A x = b / |b| in double: in float32 the residual can stall above 1e-6 and then grow. A
/// may be singular if b is in its range. Unless `x` is empty, the search starts from its best
/// multiple. In the halo b must be 0.
Convergence ConjugateGradients(Context& context, const LinearSystem& system, Buffer<double> b,
                               double normOfB, const SolveLimits& limits, Buffer<double>& x);

/// ConjugateGradients for a Laplacian, with a multigrid preconditioner.
class Solver {
public:
  /// The tables are for all ranks' nodes, and arrays for this one's `share`, halo included. That
  /// and `flags` must outlive the solver.
  Solver(Context& context, const LaplacianTables& tables, const Subdomain& share,
         const std::uint8_t* flags);

  Convergence Solve(Context& context, Buffer<double> b, double normOfB, const SolveLimits& limits,
                    Buffer<double>& x);

private:
  const Subdomain& Share;
  AxisTables<Link> Links;
  AxisTables<LinkWeights<double>> Weights;
  AxisTables<LinkWeights<float>> NarrowWeights;
  FineLaplacian<double> Matrix;
  Multigrid Preconditioner;
};

} // namespace cudaflow
