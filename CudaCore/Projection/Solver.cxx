#include "Projection/Solver.h"

#include "Projection/SolverKernels.h"
#include "Runtime/Launch.h"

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

Solution Solve(Context& context, const LaplacianTables& tables, const std::uint8_t* flags,
               Buffer<double> b, double normOfB, const SolveLimits& limits) {
  const ProfilerRange range("Solve");
  const AxisTables<Link> links(context, [&](int a) { return tables.Axes[a].Links; });
  const AxisTables<LinkWeights<double>> weights(context, [&](int a) { return tables.Weights[a]; });
  const AxisTables<LinkWeights<float>> narrowWeights(
      context, [&](int a) { return Narrow(tables.Weights[a]); });
  const NodeGraph graph{MakeVec<3>([&](int a) { return tables.Axes[a].Size(); }), links.View()};
  const FineLaplacian<double> matrix{graph, weights.View(), flags};
  Multigrid preconditioner(context, {graph, narrowWeights.View(), flags}, tables.Axes);

  const Index count = b.Size();
  Solution solution{{context, count}};
  const Buffer<double> r = std::move(b);
  const Buffer<float> roundedR(context, count);
  const Buffer<double> p(context, count);
  const Buffer<double> q(context, count);
  Launch(context, count, StartSolve{1 / normOfB, r.Data(), roundedR.Data(), solution.X.Data()});

  double lastFit = 0;
  while (solution.Residual > limits.Tolerance && solution.Iterations < limits.MaximumIterations) {
    context.ReportProgress(std::log(solution.Residual) / std::log(limits.Tolerance));
    const float* z = preconditioner.Solve(roundedR.Data());
    const double fit = Launch(context, count, DotProduct{r.Data(), z}).Value;
    Launch(context, count, TurnDirection{z, lastFit > 0 ? fit / lastFit : 0, p.Data()});
    const double curvature =
        Launch(context, graph.Size, MultiplyDirection{matrix, p.Data(), q.Data()}).Value;
    if (!(fit > 0 && curvature > 0)) {
      break; // only rounding is left
    }
    solution.Residual = std::sqrt(Launch(context, count,
                                         TakeStep{fit / curvature, p.Data(), q.Data(),
                                                  solution.X.Data(), r.Data(), roundedR.Data()})
                                      .Value);
    lastFit = fit;
    ++solution.Iterations;
  }
  solution.Converged = solution.Residual <= limits.Tolerance;
  return solution;
}

} // namespace cudaflow
