#include "Solver/Solver.h"

#include "Runtime/Launch.h"
#include "Solver/SolverKernels.h"

namespace cudaflow {
namespace {

std::vector<LinkWeights<float>> Narrow(const std::vector<LinkWeights<double>>& weights) {
  std::vector<LinkWeights<float>> narrow;
  narrow.reserve(weights.size());
  for (const auto& [next, previous, width] : weights) {
    narrow.push_back(
        {static_cast<float>(next), static_cast<float>(previous), static_cast<float>(width)});
  }
  return narrow;
}

} // namespace

void SolveLimits::Validate() const {
  if (!(Tolerance > 0 && Tolerance < 1)) {
    throw Error("Tolerance must lie between 0 and 1, but is ", Tolerance, '.');
  }
  if (MaximumIterations < 1) {
    throw Error("Maximum Iterations must be at least 1, but is ", MaximumIterations, '.');
  }
}

Solver::Solver(Context& context, const LaplacianTables& tables, const Subdomain& share,
               const std::uint8_t* flags)
    : Share(share), Links(context, [&](int a) { return tables.Axes[a].LinksIn(share, a); }),
      Weights(context, [&](int a) { return share.Select(a, tables.Weights[a]); }),
      NarrowWeights(context, [&](int a) { return Narrow(share.Select(a, tables.Weights[a])); }),
      Matrix{{share.Size, Links.View()}, Weights.View(), flags},
      Preconditioner(context, FineLaplacian<float>{Matrix.Graph, NarrowWeights.View(), flags},
                     tables.Axes, share) {}

Convergence Solver::Solve(Context& context, Buffer<double> b, double normOfB,
                          const SolveLimits& limits, Buffer<double>& x) {
  const auto multiply = [&](const double* p, double* q) {
    return LaunchOnAllRanks(context, Share.Owned, MultiplyDirection{Matrix, p, q}).Value;
  };
  const auto precondition = [&](const float* r) { return Preconditioner.Solve(context, r); };
  return ConjugateGradients(context, {Share, multiply, precondition}, std::move(b), normOfB, limits,
                            x);
}

Convergence ConjugateGradients(Context& context, const LinearSystem& system, Buffer<double> b,
                               double normOfB, const SolveLimits& limits, Buffer<double>& x) {
  const ProfilerRange range("Solve");
  const Index count = Volume(system.Share.Size);
  const bool hasGuess = x.Size() > 0;
  const Buffer<double> p = hasGuess ? std::move(x) : Buffer<double>(context, count);
  const Buffer<double> r = std::move(b);
  const Buffer<float> roundedR(context, count);
  const Buffer<double> q(context, count);
  x = Buffer<double>(context, count);
  // With q at 0 in the halo, r stays 0 there, and sums may run over it.
  Launch(context, count,
         StartSolve{1 / normOfB, r.Data(), roundedR.Data(), x.Data(),
                    system.Share.IsSplit() ? q.Data() : nullptr});

  Convergence state{0, 1, false};
  double objective = system.Misfit / Square(normOfB);
  // Goes to the lowest point along p. Returns false if only rounding is left.
  const auto descend = [&](double fit, bool isGuess) {
    system.Share.ExchangeHalo(context, p.Data());
    const double curvature = system.Multiply(p.Data(), q.Data());
    if (!(fit > 0 && curvature > 0)) {
      return false;
    }
    const TakeStep step{fit / curvature, p.Data(), q.Data(), x.Data(), r.Data(), roundedR.Data()};
    state.Residual = std::sqrt(LaunchOnAllRanks(context, count, step).Value);
    const double gain = fit * step.Alpha;
    objective -= gain;
    if (system.Misfit > 0 && objective > 0 && !isGuess) {
      state.Residual = Min(state.Residual, gain / objective);
    }
    return true;
  };
  if (hasGuess) {
    descend(LaunchOnAllRanks(context, count, DotProduct<double>{r.Data(), p.Data()}).Value, true);
  }
  double lastFit = 0;
  while (state.Residual > limits.Tolerance && state.Iterations < limits.MaximumIterations) {
    context.GetProgress().Report(std::log(state.Residual) / std::log(limits.Tolerance));
    const float* z = system.Precondition(roundedR.Data());
    const double fit = LaunchOnAllRanks(context, count, DotProduct<float>{r.Data(), z}).Value;
    Launch(context, count, TurnDirection{z, lastFit > 0 ? fit / lastFit : 0, p.Data()});
    if (!descend(fit, false)) {
      break;
    }
    lastFit = fit;
    ++state.Iterations;
  }
  state.Converged = state.Residual <= limits.Tolerance;
  return state;
}

} // namespace cudaflow
