#include "Transport/Smoke.h"

#include "Transport/SmokeKernels.h"

namespace cudaflow {
namespace {

double CountNodes(const SmokeJob& job) {
  const Vec3d size = Cast<double>(job.Start.Space.Geometry.Size(job.Start.Velocity.At));
  return size[0] * size[1] * size[2];
}

SmokeJob Validated(const Context& context, SmokeJob job) {
  job.Start.Validate();
  job.Options.Validate();
  job.Limits.Validate();
  RequireRate("Cooling", job.Cooling);
  RequireRate("Viscosity", job.Viscosity);
  if (!std::isfinite(job.Buoyancy) || !std::isfinite(job.Weight) || !std::isfinite(Norm(job.Up))) {
    throw Error("Buoyancy, Weight and Up Direction must be finite.");
  }
  constexpr double outputBytes = 5 * sizeof(double);
  constexpr double workspaceBytes = 15 * sizeof(double) + SolverBytesPerNode + 16;
  host_pool::RequireRoom(CountNodes(job) * (outputBytes + (context.OnGpu() ? 0 : workspaceBytes)),
                         "The smoke", "Use an image with fewer points.");
  return job;
}

Vec3d LocalUp(const SmokeJob& job) {
  const Grid& grid = job.Start.Space.Geometry;
  if (Norm(job.Up) > 0) {
    return Unit(Apply(Transpose(grid.Direction), job.Up));
  }
  int last = 2;
  while (last > 0 && grid.Axes[last].IsFlat()) {
    --last;
  }
  return Identity[last];
}

} // namespace

Smoke::Smoke(Context& context, SmokeJob job)
    : Job(Validated(context, std::move(job))), Up(LocalUp(Job)),
      Moves(context, Job.Start, Job.Options, -0.7 * Up),
      Pressure(context, Moves.Nodes, Moves.Nodes.View.OnNodes()),
      Velocity(Moves.LoadVelocity(context, Job.Start.Velocity.Array)),
      Temperature(Moves.LoadSource(context)), Density(Moves.LoadSource(context)) {
  const ScopedShare share(context, 0, 0);
  Project(context, 0);
}

void Smoke::GoTo(Context& context, double time) {
  const double from = Steps.back().Time;
  // Fluid that starts from rest must not cross more than a cell either.
  const double acceleration = Moves.SourcePeak() * (std::abs(Job.Buoyancy) + std::abs(Job.Weight));
  const double rateFromRest = std::sqrt(acceleration / Moves.Nodes.Nodes.ShortestSide);
  for (double now = from; now < time; now = Steps.back().Time) {
    const int stepsLeft = Job.Options.StepsFor(time - now, Max(Speed.CellRate(), rateFromRest));
    const double next = stepsLeft == 1 ? time : now + (time - now) / stepsLeft;
    const ScopedShare share(context, (now - from) / (time - from), (next - from) / (time - from));
    context.ReportProgress(0);
    Step(context, next - now);
    Project(context, next);
  }
}

void Smoke::Step(Context& context, double step) {
  const ProfilerRange range("Smoke step");
  Moves.Trace(context, {Velocity.Values.Data()}, step);
  for (AdvectedField* field : {&Velocity, &Temperature, &Density}) {
    Moves.Carry(context, *field);
  }
  Moves.Mix(context, Velocity, step, Job.Viscosity, 0, false);
  Moves.Mix(context, Temperature, step, Job.Options.Diffusivity, Job.Cooling, true);
  Moves.Mix(context, Density, step, Job.Options.Diffusivity, Job.Options.Decay, true);
  Launch(context, Moves.Nodes.Count(),
         AddBuoyancy{Temperature.Values.Data(), Density.Values.Data(), Job.Buoyancy, Job.Weight,
                     step * Up, Velocity.Values.Data()});

  RemoveOddEvenPatterns(context);
}

void Smoke::RemoveOddEvenPatterns(Context& context) {
  const StencilView& view = Moves.Nodes.View;
  Buffer<double> spare(context, Velocity.Values.Size());
  for (int a = 0; a < 3; ++a) {
    if (view.Size[a] > 2) {
      Launch(context, view.Size,
             RemoveOddEven{view, Moves.Space.View(), a, Velocity.Values.Data(), spare.Data()});
      std::swap(Velocity.Values, spare);
    }
  }
}

void Smoke::Project(Context& context, double time) {
  double* vectors = Velocity.Values.Data();
  const FlowSpeed before = Moves.SpeedOf(context, vectors);
  if (!std::isfinite(before.SquaredCellRate)) {
    throw Error("The velocity has overflowed by time ", time, ". Lower Buoyancy or Time Step.");
  }
  SmokeStep step{Pressure.Solve(context, {vectors}, before.Peak, Job.Limits), time};
  step.Before = Pressure.DivergenceOf(context, {vectors});
  Pressure.Subtract(context, {vectors}, {vectors});
  step.After = Pressure.DivergenceOf(context, {vectors});
  Speed = Moves.SpeedOf(context, vectors);
  Steps.push_back(step);
}

Smoke::Frame Smoke::Store(Context& context, ScalarType type) const {
  return {Moves.Store(context, Velocity, type), Moves.Store(context, Temperature, type),
          Moves.Store(context, Density, type)};
}

CostEstimate EstimateCost(const SmokeJob& job, int frames) {
  const double nodes = CountNodes(job);
  const double steps = 2.0 * frames;
  CostEstimate work;
  work.CpuThreadSeconds = steps * nodes * 900e-9;
  work.Parallelism = nodes / 16384;
  work.GpuKernelSeconds = steps * (3e-3 + nodes * 1.5e-9);
  work.BusBytes = frames * nodes * 5 * sizeof(float);
  return work;
}

} // namespace cudaflow
