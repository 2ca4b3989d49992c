#include "Solver/Decompose.h"

#include "Field/ArrayWriter.h"
#include "Solver/DecompositionKernels.h"
#include "Solver/LocalFluid.h"
#include "Solver/Mercator.h"
#include "Solver/Potential.h"

namespace cudaflow {
namespace {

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
    result.Merge(projector.Solve(context, velocity.Values(), fluids[0].Found.Peak, job.Limits));
  }
  result.FluidNodes = fluids[0].Found.FluidNodes;

  const auto writer = [&] { return ArrayWriter(context, job.OutputType, 3); };
  std::array parts{writer(), writer(), writer()};
  const Vec3<AnyOutput> outputs = MakeVec<3>([&](int part) {
    parts[part].Reserve(local.Velocity.Array.Tuples, true);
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
  const CompactStencil stencil(context, local, fluids[0]);
  const auto fit = [&](const Projector& projector, int normal) {
    return FitPotential(context, job, fluids[0], stencil,
                        CorrectionSlopes{projector.Change(), velocity.Values(), normal},
                        projector.Scale(), result);
  };
  result.Potential = fit(projectors[0], -1);
  const Grid& grid = job.Data.Geometry;
  for (int a = 0; a < 3; ++a) {
    if (grid.Dimension() == 2 && grid.Axes[a].IsFlat()) {
      result.StreamFunction = fit(projectors[1], a);
    }
  }
  result.CurlFree = parts[0].Finish();
  result.DivergenceFree = parts[1].Finish();
  result.Harmonic = parts[2].Finish();
  return result;
}

CostEstimate EstimateDecompositionCost(const ProjectionJob& job) {
  CostEstimate work = EstimateCost(job).Repeated(2.5);
  work.BusBytes *= 3;
  return work;
}

} // namespace cudaflow
