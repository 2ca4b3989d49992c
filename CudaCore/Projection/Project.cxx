#include "Projection/Project.h"

#include "Field/ArrayWriter.h"
#include "Projection/ProjectionKernels.h"

namespace cudaflow {
namespace {

double OutputBytes(const ProjectionJob& job) {
  return static_cast<double>(3 * SizeOf(job.OutputType) * job.Velocity.Array.Tuples);
}

void Validate(const ProjectionJob& job) {
  const Grid& grid = job.Space.Geometry;
  grid.Validate();
  if (!(job.Tolerance > 0 && job.Tolerance < 1)) {
    throw Error("Tolerance must lie between 0 and 1, but is ", job.Tolerance, '.');
  }
  if (job.MaximumIterations < 1) {
    throw Error("Maximum Iterations must be at least 1, but is ", job.MaximumIterations, '.');
  }
  if (job.Mask && std::isnan(job.MaskThreshold)) {
    throw Error("Mask Threshold must be a number.");
  }
  const Index nodes = Volume(grid.Size(job.Velocity.At));
  for (const ArrayView& array : {job.Velocity.Array, job.Mask.value_or(job.Velocity.Array)}) {
    if (array.Tuples != nodes) {
      throw Error("An array has ", array.Tuples, " tuples, but its grid needs ", nodes,
                  ". Check the reader.");
    }
  }
  const Mat3d axes = Transpose(grid.Direction);
  for (int a = 0; a < 3; ++a) {
    if (Norm(Apply(axes, axes[a]) - Identity[a]) > 1e-5) {
      throw Error("The image's direction matrix is not a rotation: its axes are skewed or scaled. "
                  "Use GPU Resample To Image first.");
    }
  }
}

class Projector {
public:
  Projector(Context& context, const ProjectionJob& job)
      : Owner(context), Job(job), Nodes(job.Space.Geometry, job.Velocity.At),
        Velocity(context, job.Velocity.Array), Taps(context, [&](int a) { return Nodes.Taps[a]; }),
        Kinds(context, Volume(Nodes.Size)),
        Flags(context, Volume(Nodes.Size)), View{Nodes.Size,
                                                 job.Space.Geometry.Size(job.Velocity.At),
                                                 Nodes.Periodic,
                                                 Taps.View(),
                                                 Transpose(job.Space.Geometry.Direction),
                                                 job.Space.Geometry.IsOriented(),
                                                 Kinds.Data()} {}

  Projected Run() {
    const Census census = Classify();
    // Working in units of the peak keeps squares in range, whatever the data's scale.
    Unit = std::isnormal(census.Peak) ? census.Peak : 1;
    Result.FluidNodes = census.FluidNodes;

    Buffer<double> b(Owner, Volume(Nodes.Size));
    const auto [bSquared, vSquared] =
        Launch(Owner, Nodes.Size,
               SetUpEquations{View, Velocity.Values(), 1 / Unit, Flags.Data(), b.Data()});
    Result.Before = DivergenceOf(Velocity.Values());

    // Below this floor b is rounding, and fitting it would wreck a field that is already right.
    const double floor = 1e-14 * std::sqrt(vSquared);
    const double norm = std::sqrt(bSquared);
    Solution solution;
    if (norm > floor) {
      solution = Solve(Owner, Nodes.Matrix, Flags.Data(), std::move(b), norm,
                       {Max(Job.Tolerance, floor / norm), Job.MaximumIterations});
      Result.Iterations = solution.Iterations;
      Result.Residual = solution.Residual;
      Result.Converged = solution.Converged;
    }
    WriteOutput(solution.X.Data(), norm * Unit);
    return std::move(Result);
  }

private:
  Census Classify() {
    const ResidentGrid grid(Owner, Job.Space);
    const ResidentArray mask(Owner, Job.Mask.value_or(ArrayView{}));
    return Launch(
        Owner, Nodes.Size,
        ClassifyNodes{View, Velocity.Values(), mask.Values(), Job.MaskThreshold,
                      Job.Outside == OutsideMask::Solid ? NodeKind::Solid : NodeKind::Missing,
                      grid.Hidden(), Job.Velocity.At});
  }

  DivergenceFigures DivergenceOf(const AnyValues& vectors) {
    const DivergenceSums sums =
        Launch(Owner, Nodes.Size, MeasureDivergence{View, Flags.Data(), vectors, 1 / Unit});
    const double unit = Unit / Nodes.ShortestSide;
    return {unit * std::sqrt(sums.Squares / static_cast<double>(Max<Index>(1, sums.Count))),
            unit * sums.Peak};
  }

  void WriteOutput(const double* x, double xScale) {
    ArrayWriter writer(Owner, Job.OutputType, 3);
    writer.ReserveAndKeepOnDevice(Volume(View.ArraySize));
    const AnyOutput output = writer.BeginPiece(Volume(View.ArraySize));
    const auto [change, input] =
        Launch(Owner, View.ArraySize,
               SubtractGradient{View, Velocity.Values(), 1 / Unit, x, xScale, output});
    Result.RelativeChange = input > 0 ? std::sqrt(change / input) : 0;
    Result.After = DivergenceOf(output.Values());
    writer.EndPiece();
    Result.Velocity = writer.Finish();
  }

  Context& Owner;
  const ProjectionJob& Job;
  Stencil Nodes;
  ResidentArray Velocity;
  AxisTables<Tap> Taps;
  Buffer<NodeKind> Kinds;
  Buffer<std::uint8_t> Flags;
  StencilView View;
  double Unit = 1;
  Projected Result;
};

} // namespace

Projected Project(Context& context, const ProjectionJob& job) {
  const ProfilerRange range("Project");
  Validate(job);
  const double workspace =
      context.OnGpu() ? 0 : SolverBytesPerNode * static_cast<double>(job.Velocity.Array.Tuples);
  host_pool::RequireRoom(workspace + OutputBytes(job), "The projection",
                         "Use Extract Subset, or resample to fewer points.");
  return Projector(context, job).Run();
}

Workload Forecast(const ProjectionJob& job) {
  const auto nodes = static_cast<double>(job.Velocity.Array.Tuples);
  Workload work;
  work.CpuThreadSeconds = nodes * 600e-9;
  work.Parallelism = nodes / 16384;
  work.GpuKernelSeconds = 3e-3 + nodes * 2e-9;
  work.BusBytes = BytesToUpload(job.Velocity.Array) + OutputBytes(job);
  return work;
}

} // namespace cudaflow
