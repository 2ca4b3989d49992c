#include "Analyses/Ftle.h"

#include "Analyses/FtleKernels.h"

namespace cudaflow {
namespace {

Vec3i MarginOf(const FtleJob& job) {
  return MakeVec<3>([&](int a) { return job.Deforms[a] ? 1 : 0; });
}

double CountParticles(const FtleJob& job) {
  const Vec3d size = Cast<double>(job.Samples.Size) + 2.0 * Cast<double>(MarginOf(job));
  return FitsWithin({1, 1, 1}, job.Samples.Size) ? size[0] * size[1] * size[2] : 0;
}

Ftle Compute(Context& context, const FtleJob& job) {
  Schedule times = job.Times;
  job.Flow.RequireRange(times.Start, times.End,
                        "Change Integration Time, or the animation's time.");
  if (times.Start == times.End) {
    throw Error("Integration Time must not be 0. A negative one goes backward.");
  }
  times.Releases = {times.Start};
  const Vec3i margin = MarginOf(job);
  const auto padded = [&] {
    return Lattice{job.Samples.Size + 2 * margin,
                   job.Samples.Origin - Apply(job.Samples.Steps, Cast<double>(margin)),
                   job.Samples.Steps, job.Samples.First};
  };
  const ParticleTracer::Seeder seeder = [&](Context& /*context*/, const Grid& grid) {
    return CountParticles(job) > 0 ? Positions::On(padded(), 0, grid.Origin) : Positions();
  };
  ParticleTracer swarm(context, job.Flow, times, CountParticles(job), seeder, /*tolerance=*/0);
  swarm.GoTo(context, job.Flow, times.End, seeder);

  const Index total = Volume(job.Samples.Size);
  std::array writers{
      ArrayWriter(context, ScalarType::Float64, 1), ArrayWriter(context, ScalarType::Float64, 3),
      ArrayWriter(context, ScalarType::Int8, 1), ArrayWriter(context, ScalarType::Int8, 1)};
  for (ArrayWriter& writer : writers) {
    writer.Reserve(total);
  }
  Index valid = 0;
  for (Index first = 0; first < total; first += context.ChunkTuples) {
    context.ReportProgress(0.9 + 0.1 * static_cast<double>(first) / static_cast<double>(total));
    const Index count = Min(context.ChunkTuples, total - first);
    valid += Launch(context, count,
                    MeasureStretch{swarm.Particles(), job.Samples.Size, margin, padded().Size,
                                   Inverse(job.Samples.Steps), swarm.Geometry().Origin,
                                   std::abs(times.End - times.Start), first,
                                   writers[0].BeginChunk(count).As<double>(),
                                   writers[1].BeginChunk(count).As<Vec3d>(),
                                   writers[2].BeginChunk(count).As<std::int8_t>(),
                                   writers[3].BeginChunk(count).As<std::int8_t>()})
                 .Value;
    for (ArrayWriter& writer : writers) {
      writer.EndChunk();
    }
  }
  return {writers[0].Finish(), writers[1].Finish(), writers[2].Finish(), writers[3].Finish(),
          valid};
}

} // namespace

Ftle ComputeFtle(Context& context, const FtleJob& job) {
  const ProfilerRange range("FTLE");
  return RunSwarm(context, [&](Context& holder) { return Compute(holder, job); });
}

CostEstimate EstimateCost(const FtleJob& job) {
  return ForecastSwarm(job.Flow, job.Times, CountParticles(job));
}

} // namespace cudaflow
