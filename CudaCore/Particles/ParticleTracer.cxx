#include "Particles/ParticleTracer.h"

namespace cudaflow {

ParticleTracer::ParticleTracer(Context& context, const FlowSeries& series, Schedule schedule,
                               const ReleaseSeeds& seeds)
    : Times(std::move(schedule)), Card(context.GetGpu()), Current{Times.Start, Times.Start} {
  if (!(Times.TimeStep >= 0 && std::isfinite(Times.TimeStep))) {
    throw Error("Time Step must be 0 or more, and finite, but is ", Times.TimeStep, '.');
  }
  Context home = FlowOfInterval(context, series).Earlier.Home(context);
  Requests = Slices[LoadSlices(context, series)[0]].Host.Attributes;
  Mover.Particles = ParticleSet(home, seeds.Count * static_cast<Index>(Times.Releases.size()));
  Release(context, series, seeds);
}

void ParticleTracer::RequireRoom(double particles, int ranks) {
  constexpr double outputBytes = 64;
  const std::string purpose = Concat("Following ", particles, " particles");
  host_pool::RequireRoom(particles * (sizeof(Particle) + outputBytes) / ranks, purpose,
                         "Use fewer.");
  if (particles > std::numeric_limits<int>::max()) {
    throw Error(purpose, " is more than ids can number. Use fewer.");
  }
}

bool ParticleTracer::CanReach(const Context& context, double time) const {
  return Card == context.GetGpu() && !Times.Precedes(time, Now());
}

double ParticleTracer::Now() const {
  return Current.Taken == 0
             ? Current.From
             : Current.From + Current.Taken * ((Current.To - Current.From) / Current.Steps);
}

std::array<int, 2> ParticleTracer::LoadSlices(Context& context, const FlowSeries& series) {
  // At the very end there may be no slice ahead, and none is needed.
  const bool isOver = !Times.Precedes(Current.From, Times.End);
  const int interval = series.IntervalAfter(Current.From, isOver ? -Times.Sense() : Times.Sense());
  return Slices.Round(context, series, interval, Times.Sense());
}

Flow ParticleTracer::FlowOfInterval(Context& context, const FlowSeries& series) {
  const auto [earlier, later] = LoadSlices(context, series);
  TimeSteps steps{Current.From, Current.StepsBefore,
                  (Current.To - Current.From) / Max(1, Current.Steps), Current.Taken,
                  Current.Taken};
  if (!series.IsSteady()) {
    steps.Blend = {series.Times[earlier], 1 / (series.Times[later] - series.Times[earlier])};
  }
  return {Slices[earlier].Data, Slices[later].Data, Times.Blend, Times.Arithmetic, steps};
}

void ParticleTracer::PlanInterval(Context& context, const FlowSeries& series) {
  double to = Times.End;
  const auto stopAt = [&](double time) {
    to = Times.Precedes(Current.From, time) && Times.Precedes(time, to) ? time : to;
  };
  if (!series.IsSteady()) {
    stopAt(series.Times[series.IntervalAfter(Current.From, Times.Sense()) +
                        (Times.Sense() > 0 ? 1 : 0)]);
  }
  if (Released < Times.Releases.size()) {
    stopAt(Times.Releases[Released]);
  }
  const double length = std::abs(to - Current.From);
  double steps = length / Times.TimeStep;
  if (Times.TimeStep == 0) {
    const auto [earlier, later] = LoadSlices(context, series);
    const double first = Slices[earlier].CellRate(context);
    steps = length * Max(first, Slices[later].CellRate(context));
    if (steps > 1e6) {
      throw Error("The fastest vector crosses ", steps, " cells between times ", Current.From,
                  " and ", to,
                  ". If it is wild, leave it out with a Mask. Otherwise set Time Step.");
    }
  }
  if (const double all = static_cast<double>(Current.StepsBefore) + steps; all > 1e9) {
    throw Error("A Time Step of ", length / steps, " would take ", all, " steps. Raise it.");
  }
  Current.To = to;
  Current.Steps = Max(1, static_cast<int>(std::ceil(steps - 1e-6)));
}

void ParticleTracer::Release(Context& context, const FlowSeries& series,
                             const ReleaseSeeds& seeds) {
  const Flow flow = FlowOfInterval(context, series);
  const Bricks& slice = flow.Earlier;
  SeedRules rules;
  rules.Outside = slice.Data().SeedTolerance();
  rules.Outside.Distance *= seeds.AreTolerated ? 1 : 0;
  rules.SnapsToFaces = seeds.AreTolerated || !slice.Data().Explicit;
  rules.LaterMesh = &flow.Later.MeshAtHome();
  rules.Later = std::get<TimeSteps>(flow.Rules).Blend.WeightAt(Current.From);
  rules.Model.Time = Current.From;
  rules.Model.ReleaseStep = static_cast<int>(Current.StepsBefore);
  rules.Model.Id = static_cast<Index>(Released++ * CountPoints(seeds.Points)) + seeds.First;
  Context home = slice.Home(context);
  Mover.Particles.Add(home, slice.MeshAtHome(), seeds.Points, seeds.First, seeds.Count, rules);
}

void ParticleTracer::GoTo(Context& context, const FlowSeries& series, double time,
                          const ReleaseSeeds& seeds, Observer& observer) {
  const double from = Now();
  while (Times.Precedes(Now(), time)) {
    const double start = (Now() - from) / (time - from);
    context.GetProgress().Report(start);
    if (Current.Steps == 0) {
      PlanInterval(context, series);
    }
    Flow flow = FlowOfInterval(context, series);
    auto& steps = std::get<TimeSteps>(flow.Rules);
    const bool endsInterval = !Times.Precedes(time, Current.To);
    steps.End =
        endsInterval ? Current.Steps : static_cast<int>((time - Current.From) / steps.Size + 1e-9);
    if (steps.End <= steps.Begin) {
      return;
    }
    Current.Taken = steps.End;
    const ProgressRange share(context.GetProgress(), start, (Now() - from) / (time - from));
    Mover.Advance(context, flow, observer);
    if (Current.Taken == Current.Steps && !series.IsSteady() && Times.Precedes(Current.To, time)) {
      // Read and upload the next slice while the kernel runs.
      Slices.Load(context, series,
                  series.IntervalAfter(Current.To, Times.Sense()) + (Times.Sense() > 0 ? 1 : 0));
    }
    context.Synchronize();
    if (Current.Taken == Current.Steps) {
      Current = {Current.To, Current.To, Current.StepsBefore + Current.Steps};
      if (Released < Times.Releases.size() &&
          !Times.Precedes(Current.From, Times.Releases[Released])) {
        Release(context, series, seeds);
      }
    }
  }
}

Flow ParticleTracer::FlowUntil(Context& context, const FlowSeries& series, double time) {
  Flow flow = FlowOfInterval(context, series);
  flow.Rules =
      TimeSteps{Now(), Current.StepsBefore + Current.Taken, time - Now(),
                0,     Times.Precedes(Now(), time) ? 1 : 0, std::get<TimeSteps>(flow.Rules).Blend};
  return flow;
}

CostEstimate EstimateCost(const FlowSeries& series, const Schedule& times, double particles) {
  const auto slices = static_cast<double>(series.Times.size());
  const double steps = times.TimeStep > 0 ? std::abs(times.End - times.Start) / times.TimeStep
                                          : Max(100.0, 4 * slices);
  const double cost = RelativeCost(times.Blend) * (series.IsSteady() ? 1 : 2);
  CostEstimate work;
  work.CpuThreadSeconds = cost * particles * steps * 120e-9;
  work.Parallelism = particles / 4;
  work.GpuKernelSeconds = cost * steps * Max(3e-6, particles * 0.06e-9) + slices * 0.1e-3;
  work.DoubleShare = DoubleShareOf(times.Arithmetic);
  work.BusBytes = particles * sizeof(Particle);
  return work;
}

} // namespace cudaflow
