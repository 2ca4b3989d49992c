#include "Solver/Decompose.h"

#include "Field/ArrayWriter.h"
#include "Solver/DecompositionKernels.h"
#include "Solver/LocalFluid.h"
#include "Solver/Mercator.h"
#include "Solver/NodeLine.h"

namespace cudaflow {
namespace {

void AddSolve(Convergence& total, const Convergence& solve) {
  total = {total.Iterations + solve.Iterations, Max(total.Residual, solve.Residual),
           total.Converged && solve.Converged};
}

/// The compact Laplacian, with no edge across a seam. The projection's own unknown is no use as a
/// potential: its even and odd nodes differ by any constant.
struct PotentialTables {
  PotentialTables(const Fluid& fluid, const Stencil& nodes) {
    for (int a = 0; a < 3; ++a) {
      const Axis& axis = fluid.Space.Geometry.Axes[a];
      const NodeLine line(axis, fluid.Velocity.At);
      const auto length = [&](int i) { return line.Gap(i) / nodes.ShortestSide; };
      const auto weight = [&](int i) {
        return i >= 0 && i + 1 < line.Count ? line.Gap(i) / axis.Spacing / Square(length(i)) : 0;
      };
      std::vector<int> next(line.Count);
      for (int i = 0; i < line.Count; ++i) {
        next[i] = (i + 1) % line.Count;
        Matrix.Weights[a].push_back({weight(i), weight(i - 1), nodes.Taps[a][i].Width});
        Pulls[a].push_back(weight(i) > 0 ? weight(i) * length(i) : 0);
      }
      Matrix.Axes[a] = LinkedAxis::FromNext(next, std::abs(axis.Spacing), 1);
    }
  }

  LaplacianTables Matrix;
  std::array<std::vector<double>, 3> Pulls;
};

/// That of the projector's correction. With the axis that is `normal` to a flat grid, it is instead
/// the stream function of what the projector leaves.
HostArray FitPotential(Context& context, const ProjectionJob& job, const Fluid& local,
                       const FluidNodes& fluid, const Projector& projector,
                       const AnyValues& velocity, Convergence& result, int normal = -1) {
  const PotentialTables tables(local, fluid.Nodes);
  const AxisTables<Link> links(
      context, [&](int a) { return tables.Matrix.Axes[a].LinksIn(fluid.Share, a); });
  const AxisTables<double> pulls(context,
                                 [&](int a) { return fluid.Share.Select(a, tables.Pulls[a]); });
  const Buffer<std::uint8_t> flags(context, fluid.Count());
  Buffer<double> b(context, fluid.Count());
  const SetUpPotential setUp{projector.Change(), velocity,     projector.Scale(), links.View(),
                             pulls.View(),       flags.Data(), b.Data(),          normal};
  const double norm = std::sqrt(LaunchOnAllRanks(context, fluid.View.Size, setUp).Value);

  Buffer<double> x;
  double mean = 0;
  if (norm > 0) {
    AddSolve(result, Solver(context, tables.Matrix, fluid.Share, flags.Data())
                         .Solve(context, std::move(b), norm, job.Limits, x));
    const auto sums =
        LaunchOnAllRanks(context, fluid.View.Owned, SumOverFluid{fluid.View, x.Data()}).Values;
    mean = sums[0] / sums[1];
  }
  const double scale = norm * fluid.Nodes.ShortestSide / projector.Scale();
  return WriteWhole(context, job.OutputType, 1, Volume(fluid.View.ArraySize),
                    [&](const AnyOutput& output) {
                      Launch(context, fluid.View.ArraySize,
                             WritePotential{fluid.View, x.Data(), mean, scale, output});
                    });
}

/// Wherever the data ends: at open faces, and beside what is missing.
Fluid WithWalls(Fluid fluid) {
  fluid.Outside = OutsideMask::Solid;
  fluid.Gaps = NodeKind::Solid;
  for (Axis& axis : fluid.Space.Geometry.Axes) {
    axis.Ends = axis.Ends == Boundary::Open ? Boundary::Wall : axis.Ends;
  }
  return fluid;
}

} // namespace

Decomposition Decompose(Context& context, const ProjectionJob& job) {
  if (job.Data.Geometry.System.IsCurved()) {
    const MercatorMap map(context, job);
    Decomposition result = Decompose(context, map.Job);
    for (HostArray* array : {&result.CurlFree, &result.DivergenceFree, &result.Harmonic,
                             &result.Potential, &result.StreamFunction}) {
      map.Restore(context, *array);
    }
    result.Layout = map.Layout;
    return result;
  }
  const ProfilerRange range("Decompose");
  const LocalFluid local(context, job, true); // the potential's links wrap on every axis
  constexpr double keptBytesPerSolve = 24;
  RequireSolvable(context, job, local.Velocity.Array.Tuples,
                  SolverBytesPerNode + 2 * keptBytesPerSolve, 11);
  const ResidentArray velocity(context, local.Velocity.Array);
  Decomposition result;
  result.Layout = local.Layout;
  int solves = 0;
  const auto nextShare = [&] {
    ++solves;
    return ProgressRange(context.GetProgress(), (solves - 1) / 3.0, solves / 3.0);
  };

  const std::array fluids{FluidNodes(context, local, velocity.Values()),
                          FluidNodes(context, WithWalls(local), velocity.Values())};
  std::array projectors{Projector(context, fluids[0], fluids[0].View),
                        Projector(context, fluids[1], fluids[1].View)};
  for (Projector& projector : projectors) {
    const ProgressRange share = nextShare();
    AddSolve(result, projector.Solve(context, velocity.Values(), fluids[0].Found.Peak, job.Limits));
  }
  result.FluidNodes = fluids[0].Found.FluidNodes;

  const auto writer = [&] { return ArrayWriter(context, job.OutputType, 3); };
  std::array parts{writer(), writer(), writer()};
  const Vec3<AnyOutput> outputs = MakeVec<3>([&](int part) {
    parts[part].ReserveAndKeepOnDevice(local.Velocity.Array.Tuples);
    return parts[part].BeginChunk(local.Velocity.Array.Tuples);
  });
  const Vec3d energies =
      LaunchOnAllRanks(context, fluids[0].View.ArraySize,
                       SplitIntoParts{projectors[0].Change(), projectors[1].Change(),
                                      velocity.Values(), projectors[0].Scale(), outputs})
          .Values;
  const double total = energies[0] + energies[1] + energies[2];
  result.EnergyShares = total > 0 ? (1 / total) * energies : energies;
  for (ArrayWriter& part : parts) {
    part.EndChunk(); // they download during the last solve
  }

  const ProgressRange share = nextShare();
  result.Potential =
      FitPotential(context, job, local, fluids[0], projectors[0], velocity.Values(), result);
  const Grid& grid = job.Data.Geometry;
  for (int a = 0; a < 3; ++a) {
    if (grid.Dimension() == 2 && grid.Axes[a].IsFlat()) {
      result.StreamFunction =
          FitPotential(context, job, local, fluids[0], projectors[1], velocity.Values(), result, a);
    }
  }
  result.CurlFree = parts[0].Finish();
  result.DivergenceFree = parts[1].Finish();
  result.Harmonic = parts[2].Finish();
  return result;
}

CostEstimate EstimateDecompositionCost(const ProjectionJob& job) {
  CostEstimate work = EstimateCost(job);
  work.CpuThreadSeconds *= 3;
  work.GpuKernelSeconds *= 3;
  work.BusBytes *= 3;
  return work;
}

} // namespace cudaflow
