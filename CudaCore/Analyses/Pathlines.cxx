#include "Analyses/Pathlines.h"

#include "Analyses/PathAssembly.h"
#include "Analyses/PathKernels.h"

#include <algorithm>

namespace cudaflow {
namespace {

Schedule WithReleases(const PathJob& job) {
  Schedule times = job.Times;
  times.Releases = {times.Start};
  if (job.Output != PathOutput::Streaklines || times.Start == times.End) {
    return times;
  }
  if (job.ReleaseInterval == 0 && !job.Flow.IsSteady()) {
    std::copy_if(job.Flow.Times.begin(), job.Flow.Times.end(), std::back_inserter(times.Releases),
                 [&](double time) {
                   return job.Times.Precedes(job.Times.Start, time) &&
                          !job.Times.Precedes(job.Times.End, time);
                 });
    std::sort(times.Releases.begin(), times.Releases.end(),
              [&](double a, double b) { return times.Sense() * (b - a) > 0; });
    return times;
  }
  const double length = std::abs(times.End - times.Start);
  const double interval = job.ReleaseInterval == 0 ? length / 100 : job.ReleaseInterval;
  if (!(interval >= 1e-6 * length)) {
    throw Error("Release Interval must be 0, or at least a millionth of the time, but is ",
                interval, '.');
  }
  for (int release = 1; release * interval <= length + times.Rounding(); ++release) {
    times.Releases.push_back(times.Start + times.Sense() * release * interval);
  }
  return times;
}

void LogPlaces(Context& context, const Stretch& stretch, const Particle* particles, Index count,
               Logbook& log) {
  for (Index first = 0; context.Ranks().Any(first < count);) {
    const Buffer<TrailPoint> places(context, Min(context.ChunkTuples, count - first));
    Launch(context, places.Size(), ListPlaces{particles + first, places.Data()});
    log.Append(context, stretch, places.Data(), places.Size());
    first += places.Size();
  }
}

Paths Follow(Context& context, const PathJob& job, std::unique_ptr<ParticleTracer>& swarm) {
  const Schedule& times = job.Times;
  job.Flow.RequireRange(times.Start, times.End, "Change Start Time or End Time.");
  const bool wholeLines = job.Output == PathOutput::Pathlines;
  const double time =
      wholeLines ? times.End
                 : Clamp(job.Time, Min(times.Start, times.End), Max(times.Start, times.End));
  Communicator& comm = context.Ranks();
  const Index firstSeed = FirstOfShare(job.Seeds.Tuples, comm.Rank(), comm.Size());
  const Index ownSeeds = FirstOfShare(job.Seeds.Tuples, comm.Rank() + 1, comm.Size()) - firstSeed;
  const Schedule plan = WithReleases(job);
  ParticleTracer::RequireRoom(static_cast<double>(job.Seeds.Tuples) *
                                  static_cast<double>(plan.Releases.size()),
                              comm.Size());
  ResidentArray seeds;
  const ParticleTracer::Seeder seeder = [&](Context& on, const Grid& grid) {
    seeds = ResidentArray(on, comm.IsSerial() ? job.Seeds : job.Seeds.Slice(firstSeed, ownSeeds));
    return Positions::Explicit(seeds.Values(), 3, grid.Origin);
  };
  // Held here, so that a run that throws leaves nothing half done.
  std::unique_ptr<ParticleTracer> moving = std::move(swarm);
  if (comm.Any(!moving || wholeLines || !moving->CanReach(context, time))) {
    moving = nullptr;
    moving = std::make_unique<ParticleTracer>(
        context, job.Flow, plan, static_cast<double>(ownSeeds), seeder, TraceOptions().Tolerance);
  }

  Journey journey;
  if (wholeLines) {
    LogPlaces(context, moving->RestOfTheWay(context, job.Flow, times.Start), moving->Particles(),
              moving->Count(), journey.Log);
    moving->GoTo(
        context, job.Flow, time, seeder, [&](const Stretch& stretch, const TrailPoint* trail) {
          journey.Log.Append(context, stretch, trail, moving->Count() * stretch.Steps.Count);
          journey.Pages.push_back(stretch.Steps.Count);
        });
  } else {
    moving->GoTo(context, job.Flow, time, seeder);
  }
  // A copy, which can go a part of a step without moving the swarm.
  const Buffer<Particle>& shown = journey.Particles = Buffer<Particle>(context, moving->Count());
  Launch(context, shown.Size(), CopyValues<Particle>{moving->Particles(), shown.Data()});
  if (!wholeLines) {
    const Stretch rest = moving->RestOfTheWay(context, job.Flow, time);
    Advect(context, rest, times.Blend, shown.Data(), nullptr, shown.Size(), nullptr);
    LogPlaces(context, rest, shown.Data(), shown.Size(), journey.Log);
  }

  Paths paths = AssemblePaths(context, job, *moving, journey, firstSeed);
  swarm = wholeLines ? nullptr : std::move(moving);
  return paths;
}

} // namespace

Paths FollowParticles(Context& context, const PathJob& job,
                      std::unique_ptr<ParticleTracer>& swarm) {
  const ProfilerRange range("Follow particles");
  return RunSwarm(context, [&](Context& holder) { return Follow(holder, job, swarm); });
}

CostEstimate EstimateCost(const PathJob& job) {
  const auto seeds = static_cast<double>(job.Seeds.Tuples);
  return ForecastSwarm(job.Flow, job.Times,
                       job.Output == PathOutput::Streaklines ? 20 * seeds : seeds);
}

} // namespace cudaflow
