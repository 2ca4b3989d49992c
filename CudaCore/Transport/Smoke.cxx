#include "Transport/Smoke.h"

#include "Transport/SmokeKernels.h"

namespace cudaflow {
namespace {

double CountNodes(const SmokeJob& job) {
  const Vec3d size = Cast<double>(job.Start.Space.Geometry.Size(job.Start.Velocity.At));
  return size[0] * size[1] * size[2];
}

SmokeJob Validated(const Context& context, SmokeJob job) {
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
    : Job(Validated(context, std::move(job))), Up(LocalUp(Job)), Space(context, Job.Start),
      Release(context, Space, Job.Start.Space.Geometry, Job.Options.Release, -0.7 * Up),
      Mover(context, Space, Job.Options.Scheme),
      Pressure(context, Space.Nodes, Space.Nodes.View.OnNodes()),
      Velocity(context, Space, Job.Start.Velocity.Array, true),
      Temperature(context, Space, Release), Density(context, Space, Release) {
  const ProgressRange share(context.GetProgress(), 0, 0);
  Project(context, 0);
}

void Smoke::GoTo(Context& context, double time) {
  const double from = Steps.back().Time;
  // Fluid that starts from rest must not cross more than a cell either.
  const double acceleration = Release.Peak * (std::abs(Job.Buoyancy) + std::abs(Job.Weight));
  const double rateFromRest = std::sqrt(acceleration / Space.Nodes.Nodes.ShortestSide);
  for (double now = from; now < time; now = Steps.back().Time) {
    const int stepsLeft = Job.Options.StepsFor(time - now, Max(Speed.CellRate(), rateFromRest));
    const double next = stepsLeft == 1 ? time : now + (time - now) / stepsLeft;
    const ProgressRange share(context.GetProgress(), (now - from) / (time - from),
                              (next - from) / (time - from));
    context.GetProgress().Report(0);
    Step(context, next - now);
    Project(context, next);
  }
}

void Smoke::Step(Context& context, double step) {
  const ProfilerRange range("Smoke step");
  Mover.Trace(context, {Velocity.Values.Data()}, step);
  for (AdvectedField* field : {&Velocity, &Temperature, &Density}) {
    Mover.Advect(context, *field);
  }
  Velocity.Diffuse(context, Job.Viscosity, step);
  Temperature.Diffuse(context, Job.Options.Diffusivity, step);
  Temperature.DecayAndRelease(context, Job.Cooling, step, Release.Continuous());
  Density.Diffuse(context, Job.Options.Diffusivity, step);
  Density.DecayAndRelease(context, Job.Options.Decay, step, Release.Continuous());
  Launch(context, Space.Nodes.Count(),
         AddBuoyancy{Temperature.Values.Data(), Density.Values.Data(), Job.Buoyancy, Job.Weight,
                     step * Up, Velocity.Values.Data()});

  RemoveOddEvenPatterns(context);
}

void Smoke::RemoveOddEvenPatterns(Context& context) {
  const StencilView& view = Space.Nodes.View;
  Buffer<double> spare(context, Velocity.Values.Size());
  for (int a = 0; a < 3; ++a) {
    if (view.Size[a] > 2) {
      Launch(context, view.Size,
             RemoveOddEven{view, Space.Space, a, Velocity.Values.Data(), spare.Data()});
      std::swap(Velocity.Values, spare);
    }
  }
}

void Smoke::Project(Context& context, double time) {
  double* vectors = Velocity.Values.Data();
  const FlowSpeed before = Space.SpeedOf(context, vectors);
  if (!std::isfinite(before.SquaredCellRate)) {
    throw Error("The velocity has overflowed by time ", time, ". Lower Buoyancy or Time Step.");
  }
  SmokeStep step{Pressure.Solve(context, {vectors}, before.Peak, Job.Limits), time};
  step.Before = Pressure.DivergenceOf(context, {vectors});
  Pressure.Subtract(context, {vectors}, {vectors});
  step.After = Pressure.DivergenceOf(context, {vectors});
  Speed = Space.SpeedOf(context, vectors);
  Steps.push_back(step);
}

Smoke::Frame Smoke::Store(Context& context, ScalarType type) const {
  return {Velocity.Store(context, type), Temperature.Store(context, type),
          Density.Store(context, type)};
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
