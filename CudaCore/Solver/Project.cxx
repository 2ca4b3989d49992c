#include "Solver/Project.h"

#include "Field/ArrayWriter.h"
#include "Solver/LocalFluid.h"
#include "Solver/Mercator.h"

namespace cudaflow {

void RequireSolvable(const Context& context, const ProjectionJob& job, Index nodes,
                     double workspaceBytes, int outputComponents) {
  job.Limits.Validate();
  const double bytes = (context.OnGpu() ? 0 : workspaceBytes) +
                       static_cast<double>(outputComponents * SizeOf(job.OutputType));
  host_pool::RequireRoom(bytes * static_cast<double>(nodes), "The solver",
                         "Use Extract Subset, or resample to fewer points.");
}

Projected Project(Context& context, const ProjectionJob& job) {
  if (job.Data.Geometry.System.IsCurved()) {
    const MercatorMap map(context, job);
    Projected result = Project(context, map.Job);
    map.Restore(context, result.Velocity);
    result.Layout = map.Layout;
    return result;
  }
  const ProfilerRange range("Project");
  const LocalFluid local(context, job, false);
  const Index tuples = local.Velocity.Array.Tuples;
  RequireSolvable(context, job, tuples, SolverBytesPerNode, 3);
  const ResidentArray velocity(context, local.Velocity.Array);
  const FluidNodes fluid(context, local, velocity.Values());
  Projector projector(context, fluid, fluid.View);
  Projected result;
  static_cast<Convergence&>(result) =
      projector.Solve(context, velocity.Values(), fluid.Found.Peak, job.Limits);
  result.Layout = local.Layout;
  result.FluidNodes = fluid.Found.FluidNodes;
  if (job.Options.HasMask && job.Options.Outside == OutsideMask::Solid) {
    const CountSealedNodes count{fluid.View, velocity.Values(), 0.1 * fluid.Found.Peak};
    result.SealedNodes = LaunchOnAllRanks(context, fluid.View.Size, count).Value;
  }
  result.Before = projector.DivergenceOf(context, velocity.Values());

  result.Velocity = WriteWhole(context, job.OutputType, 3, tuples, [&](const AnyOutput& output) {
    result.RelativeChange = projector.Subtract(context, velocity.Values(), output);
    result.After = projector.DivergenceOf(context, output.Values());
  });
  return result;
}

CostEstimate EstimateCost(const ProjectionJob& job) {
  const auto nodes = static_cast<double>(Volume(job.Data.Geometry.Size()));
  CostEstimate work;
  work.CpuThreadSeconds = nodes * 1000e-9;
  work.Parallelism = nodes / 16384;
  work.GpuKernelSeconds = 1.3e-3 + nodes * 1.2e-9;
  work.BusBytes =
      job.Data.BytesToUpload() + nodes * static_cast<double>(3 * SizeOf(job.OutputType));
  return work;
}

} // namespace cudaflow
