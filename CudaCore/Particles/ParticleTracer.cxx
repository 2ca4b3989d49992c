#include "Particles/ParticleTracer.h"

#include "Particles/LaunchTimer.h"
#include "Particles/ParticleKernels.h"
#include "Particles/ParticleSet.h"

#include <algorithm>

namespace cudaflow {
namespace {

constexpr int MostStepsPerLaunch = 64;

} // namespace

ParticleTracer::ParticleTracer(Context& context, const FlowSeries& series, Schedule schedule,
                               double seeds, const Seeder& seeder, double tolerance)
    : Times(std::move(schedule)), Tolerance(tolerance),
      Card(context.DeviceSide().GetGpu()), Current{Times.Start, Times.Start} {
  if (!(Times.TimeStep >= 0 && std::isfinite(Times.TimeStep))) {
    throw Error("Time Step must be 0 or more, and finite, but is ", Times.TimeStep, '.');
  }
  const double count = seeds * static_cast<double>(Times.Releases.size());
  RequireRoom(count);
  Seeds = static_cast<int>(seeds);
  Space = StretchOfLeg(context, series).Earlier.Host.Space.Geometry;
  All = Buffer<Particle>(context, static_cast<Index>(count));
  Active = Buffer<int>(context, All.Size());
  Release(context, series, seeder);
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

bool ParticleTracer::CanReach(Context& context, double time) const {
  return Card == context.DeviceSide().GetGpu() && !Times.Precedes(time, Now());
}

double ParticleTracer::Now() const {
  return Current.Taken == 0
             ? Current.From
             : Current.From + Current.Taken * ((Current.To - Current.From) / Current.Steps);
}

Stretch ParticleTracer::StretchOfLeg(Context& context, const FlowSeries& series) {
  // At the very end there may be no slice ahead, and none is needed.
  const bool isOver = !Times.Precedes(Current.From, Times.End);
  const int earlier = series.IntervalAfter(Current.From, isOver ? -Times.Sense() : Times.Sense());
  const int later = series.IsSteady() ? earlier : earlier + 1;
  Slices.DropOutside(earlier, later);
  TimeSteps steps{
      Current.From, (Current.To - Current.From) / Max(1, Current.Steps), Current.Taken, 0, 0, 0};
  if (!series.IsSteady()) {
    steps.Earlier = series.Times[earlier];
    steps.InverseGap = 1 / (series.Times[later] - series.Times[earlier]);
  }
  Slices.Get(context, series, Times.Sense() > 0 ? earlier : later); // in the order of travel
  return {Slices.Get(context, series, earlier), Slices.Get(context, series, later), steps};
}

void ParticleTracer::PlanLeg(Context& context, const FlowSeries& series) {
  double to = Times.End;
  const auto stopAt = [&](double time) {
    to = Times.Precedes(Current.From, time) && Times.Precedes(time, to) ? time : to;
  };
  if (!series.IsSteady()) {
    stopAt(series.Times[series.IntervalAfter(Current.From, Times.Sense()) +
                        (Times.Sense() > 0 ? 1 : 0)]);
  }
  if (Released < static_cast<int>(Times.Releases.size())) {
    stopAt(Times.Releases[Released]);
  }
  const double length = std::abs(to - Current.From);
  double steps = length / Times.TimeStep;
  if (Times.TimeStep == 0) {
    const Stretch stretch = StretchOfLeg(context, series);
    steps = length * Max(stretch.Earlier.CellRate(context), stretch.Later.CellRate(context));
    if (steps > 1e6) {
      throw Error("The fastest vector crosses ", steps, " cells between times ", Current.From,
                  " and ", to,
                  ". If it is wild, leave it out with a Mask. Otherwise set Time Step.");
    }
  } else if (steps > 1e9) {
    throw Error("A Time Step of ", Times.TimeStep, " would take ", steps, " steps. Raise it.");
  }
  Current = {Current.From, to, Max(1, static_cast<int>(std::ceil(steps - 1e-6))), 0};
}

void ParticleTracer::Release(Context& context, const FlowSeries& series, const Seeder& seeder) {
  const ResidentSlice& slice = StretchOfLeg(context, series).Earlier;
  const double tolerance = Tolerance * Space.Diagonal();
  Particle model{};
  model.Time = Current.From;
  model.Id = Count();
  Launch(context, Seeds,
         SeedParticles{{slice.Space().View<double>(tolerance), {}, seeder(context, Space)},
                       Bounds(Space),
                       true,
                       model,
                       static_cast<int>(Count()),
                       All.Data() + Count(),
                       Active.Data() + Listed});
  Listed += Seeds;
  ++Released;
}

void ParticleTracer::SortIfWorthIt(Context& context, const Stretch& stretch) {
  if (!context.OnGpu() || StepsSinceSort < MostStepsPerLaunch || Listed == 0) {
    return;
  }
  Listed = SortMovingFirst(context, stretch.Earlier.Space(), All.Data(), Active, Listed);
  StepsSinceSort = 0;
}

void ParticleTracer::GoTo(Context& context, const FlowSeries& series, double time,
                          const Seeder& seeder, const Recorder& record) {
  const double from = Now();
  context.UploadsAside = true;
  LaunchTimer pace(context);
  while (Times.Precedes(Now(), time)) {
    context.ReportProgress(0.9 * (Now() - from) / (time - from));
    if (Current.Steps == 0) {
      PlanLeg(context, series);
    }
    Stretch stretch = StretchOfLeg(context, series);
    const bool endsLeg = !Times.Precedes(time, Current.To);
    const int last = endsLeg ? Current.Steps
                             : static_cast<int>((time - Current.From) / stretch.Steps.Size + 1e-9);
    if (last <= Current.Taken) {
      return;
    }
    // Across ranks, each stretch takes the particles from their homes and back.
    Index most = stretch.Earlier.Split ? 4 * MostStepsPerLaunch
                                       : Min(MostStepsPerLaunch, pace.MostSteps(Max(1, Listed)));
    if (record) {
      most = Clamp<Index>(context.ChunkTuples / Max<Index>(1, Count()), 1, most);
    } else {
      SortIfWorthIt(context, stretch);
    }
    const int steps = Min(last - Current.Taken, static_cast<int>(context.Ranks().Minimum(most)));
    const Buffer<TrailPoint> trail(context, record ? Count() * steps : 0);
    stretch.Steps.Count = steps;
    pace.Begin(Index{Listed} * steps);
    Advect(context, stretch, Times.Blend, All.Data(), record ? nullptr : Active.Data(), Listed,
           trail.Data());
    StepsSinceSort += steps;
    Current.Taken += steps;

    const bool legIsOver = Current.Taken == Current.Steps;
    if (legIsOver && !series.IsSteady() && Times.Precedes(Current.To, time)) {
      // Read and upload the next slice while the kernel runs.
      Slices.Get(context, series,
                 series.IntervalAfter(Current.To, Times.Sense()) + (Times.Sense() > 0 ? 1 : 0));
    }
    context.Synchronize(); // for the pace too
    if (record) {
      record(stretch, trail.Data());
    }
    if (legIsOver) {
      Current = {Current.To, Current.To};
      if (Released < static_cast<int>(Times.Releases.size()) &&
          !Times.Precedes(Current.From, Times.Releases[Released])) {
        Release(context, series, seeder);
      }
    }
  }
}

Stretch ParticleTracer::RestOfTheWay(Context& context, const FlowSeries& series, double time) {
  Stretch stretch = StretchOfLeg(context, series);
  stretch.Steps.Origin = Now();
  stretch.Steps.Size = time - Now();
  stretch.Steps.First = 0;
  stretch.Steps.Count = Times.Precedes(Now(), time) ? 1 : 0;
  return stretch;
}

CostEstimate ForecastSwarm(const FlowSeries& series, const Schedule& times, double particles) {
  const auto slices = static_cast<double>(series.Times.size());
  const double steps = times.TimeStep > 0 ? std::abs(times.End - times.Start) / times.TimeStep
                                          : Max(100.0, 4 * slices);
  const double cost = RelativeCost(times.Blend) * (series.IsSteady() ? 1 : 2);
  CostEstimate work;
  work.CpuThreadSeconds = cost * particles * steps * 80e-9;
  work.Parallelism = particles / 4;
  work.GpuKernelSeconds = cost * steps * Max(2e-6, particles * 0.1e-9) + slices * 2e-3;
  work.BusBytes = particles * sizeof(Particle);
  return work;
}

} // namespace cudaflow
