#include "Analyses/Pathlines.h"

#include "Analyses/LineWriter.h"
#include "Analyses/PathKernels.h"
#include "Sampling/DistributedProbe.h"

namespace cudaflow {
namespace {

constexpr const char* HowToShrinkPaths =
    "Use fewer seeds or arrays, a shorter time, or a longer Time Step.";

Schedule WithReleases(const PathJob& job) {
  Schedule times = job.Times;
  times.Releases = {times.Start};
  if (job.Output != PathOutput::Streaklines || times.Start == times.End) {
    return times;
  }
  if (job.ReleaseInterval == 0 && !job.Series.IsSteady()) {
    std::copy_if(job.Series.Times.begin(), job.Series.Times.end(),
                 std::back_inserter(times.Releases), [&](double time) {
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

/// A trail whose points get the flow's attributes as they are passed, since the slices that hold
/// those will be gone by the end.
class SampledTrail final : public Trail {
public:
  SampledTrail(const PartitionedGrid& data, std::vector<SampleRequest> requests)
      : Trail({{}, true, Infinity, HowToShrinkPaths}), Requests(std::move(requests)) {
    for (SampleRequest& request : Requests) {
      request = {request.Method, NaN, ScalarType::Float64};
    }
    Types = SampledTypes(data.Fields, Requests);
    for (const ArrayType& type : Types) {
      RowLength += type.Components;
    }
  }

  void EndAdvance(Context& home, const Flow& flow) override {
    Trail::EndAdvance(home, flow);
    SampleNewPages(home, flow);
  }

  /// All ranks call this, and go on answering until all have sampled their points.
  void SampleNewPages(Context& home, const Flow& flow) {
    for (Index first = 0; home.Ranks().Any(SampledPages < Pages.size());) {
      TrailPage none;
      TrailPage& page = SampledPages < Pages.size() ? Pages[SampledPages] : none;
      if (first == 0) {
        page.Rows = Buffer<double>(home, page.Points.Size() * RowLength);
      }
      const Index count = Min(home.Budget.ChunkTuples, page.Points.Size() - first);
      SampleRows(home, flow, page.Points.Data() + first, count,
                 page.Rows.Data() + first * RowLength);
      if (first += count; first == page.Points.Size() && &page != &none) {
        ++SampledPages;
        first = 0;
      }
    }
  }

  Index RowLength = 0;

private:
  std::vector<Buffer<double>> SampleSlice(Context& home, Bricks& slice, const Tolerance& tolerance,
                                          const TrailPoint* points, Index count) const {
    std::vector<Buffer<double>> samples;
    std::vector<void*> arrays;
    for (const ArrayType& type : Types) {
      arrays.push_back(samples.emplace_back(home, count * type.Components).Data());
    }
    DistributedProbe probe(home, slice.AtHome(), Types,
                           [&](const ResidentData& block, const Positions& positions, Index size,
                               const std::vector<void*>& outputs) {
                             SampleFields(home, block, Requests, tolerance, positions, size,
                                          outputs.data());
                           });
    probe.Ask(PositionsOf(points), count, arrays);
    probe.Finish();
    return samples;
  }

  void SampleRows(Context& home, const Flow& flow, const TrailPoint* points, Index count,
                  double* rows) const {
    const TimeBlend& blend = std::get<TimeSteps>(flow.Rules).Blend;
    // A particle may be beyond a mesh that it has not yet moved to, or no longer.
    const bool moves = !flow.Earlier.MeshAtHome().HasPointsOf(flow.Later.MeshAtHome());
    const PartitionedGrid& data = flow.Earlier.Data();
    const Tolerance tolerance{
        moves || data.Geometry.System.CrossesPoles() ? Infinity : data.ProbeTolerance().Distance,
        2 * WidestGap};
    const auto earlier = SampleSlice(home, flow.Earlier, tolerance, points, count);
    const auto later = blend.IsSteady() ? std::vector<Buffer<double>>()
                                        : SampleSlice(home, flow.Later, tolerance, points, count);
    for (std::size_t a = 0; a < Types.size() && count > 0; rows += Types[a++].Components) {
      Launch(home, count * Types[a].Components,
             BlendInTime{blend, points, Types[a].Components, earlier[a].Data(),
                         (later.empty() ? earlier : later)[a].Data(), RowLength, rows});
    }
  }

  std::vector<SampleRequest> Requests;
  std::vector<ArrayType> Types;
  std::size_t SampledPages = 0;
};

Lines WritePaths(Context& home, const PathJob& job, const Bricks& slice,
                 const ParticleTracer& tracer, const ParticleSet& particles, SampledTrail& trail) {
  constexpr std::array kinds{LineKind::Pathlines, LineKind::Vertices, LineKind::Streaklines};
  const PartitionedGrid& data = slice.Data();
  const Grid& grid = data.Geometry;
  const PointRounding rounding{grid.Origin, !TraceOptions().NeedsDoublePoints(slice.MeshAtHome())};
  const auto seeds = static_cast<int>(RankShare(job.Seeds.Tuples, home.Ranks()).Count);
  const Polylines lines(home, trail, particles,
                        {kinds[static_cast<int>(job.Output)],
                         {seeds, particles.Count / Max(1, seeds)},
                         job.Seeds.Tuples,
                         rounding,
                         WrapsInto(grid, job.WrapPeriodicLines),
                         trail.RowLength});

  const std::vector<ArrayType> types = SampledTypes(data.Fields, tracer.Attributes());
  const Buffer<double> releases(home, tracer.Plan().Releases);
  const auto fill = [&](const LineChunk& chunk) {
    void* const* array = chunk.Arrays;
    for (std::size_t a = 0, first = 0; a < types.size(); first += types[a++].Components) {
      Launch(home, chunk.PointCount * types[a].Components,
             WriteAttribute{chunk.Sources,
                            static_cast<Index>(first),
                            types[a].Components,
                            tracer.Attributes()[a].Method == Interpolation::Nearest,
                            {*array++, types[a].Type}});
    }
    Launch(home, chunk.PointCount,
           WriteParticleArrays{chunk.Trail, chunk.Sources, particles.All.Data(), releases.Data(),
                               job.Seeds.Tuples, static_cast<double*>(array[0]),
                               static_cast<int*>(array[1]), static_cast<int*>(array[2])});
  };
  LineWriter writer(home, grid, rounding, job.Output == PathOutput::Particles, types,
                    {{"ParticleAge", {}},
                     {"ParticleId", {ScalarType::Int32}},
                     {"ReasonForTermination", {ScalarType::Int32}}},
                    fill);
  const Index total = lines.Points.Size();
  host_pool::RequireRoom(static_cast<double>(total) * writer.BytesPerPoint(),
                         Concat("An output of ", FormatCount(total), " points"), HowToShrinkPaths);
  writer.Reserve(total);
  const ProgressRange writing(home.GetProgress(), 0.9, 1);
  writer.Append(lines, home.Budget.ChunkTuples);
  Lines paths = writer.Finish();
  std::swap(paths.CellArrays[0], paths.CellArrays[1]); // users know SeedIds as the first
  return paths;
}

} // namespace

Paths FollowParticles(Context& context, const PathJob& job,
                      std::unique_ptr<ParticleTracer>& tracer) {
  const ProfilerRange range("Follow particles");
  const Schedule& times = job.Times;
  job.Series.RequireRange(times.Start, times.End, "Change Start Time or End Time.");
  const bool wholeLines = job.Output == PathOutput::Pathlines;
  const double time =
      wholeLines ? times.End
                 : Clamp(job.Time, Min(times.Start, times.End), Max(times.Start, times.End));
  Communicator& comm = context.Ranks();
  const RankShare share(job.Seeds.Tuples, comm);
  const ReleaseSeeds seeds{job.Seeds, share.First, share.Count, true};
  const Schedule plan = WithReleases(job);
  ParticleTracer::RequireRoom(CountPoints(job.Seeds) * static_cast<double>(plan.Releases.size()),
                              comm.Size());

  // Held here, so that a run that throws leaves nothing half done.
  std::unique_ptr<ParticleTracer> moving = std::move(tracer);
  if (comm.Any(!moving || wholeLines || !moving->CanReach(context, time))) {
    moving = nullptr;
    moving = std::make_unique<ParticleTracer>(context, job.Series, plan, seeds);
  }
  const Flow start = moving->FlowUntil(context, job.Series, time);
  Context home = start.Earlier.Home(context);
  SampledTrail trail(start.Earlier.Data(), moving->Attributes());
  EndPointObserver endPoints;
  if (wholeLines) {
    trail.RecordPositions(home, moving->Particles());
    trail.SampleNewPages(home, start);
  }
  {
    const ProgressRange tracing(context.GetProgress(), 0, 0.9);
    moving->GoTo(context, job.Series, time, seeds,
                 wholeLines ? static_cast<Observer&>(trail) : endPoints);
  }
  const Flow rest = moving->FlowUntil(context, job.Series, time);
  // A frame between two steps is reached on a copy, which leaves the tracer where it is.
  Advector shown(wholeLines ? std::move(moving->Particles()) : moving->Particles().Copy(home));
  if (!wholeLines) {
    const ProgressRange silent(context.GetProgress(), 0, 0);
    shown.Advance(context, rest, endPoints);
    trail.RecordPositions(home, shown.Particles);
    trail.SampleNewPages(home, rest);
  }
  Paths paths{WritePaths(home, job, rest.Earlier, *moving, shown.Particles, trail),
              rest.Earlier.Data().Geometry};
  tracer = wholeLines ? nullptr : std::move(moving);
  return paths;
}

CostEstimate EstimateCost(const PathJob& job) {
  const auto seeds = static_cast<double>(job.Seeds.Tuples);
  CostEstimate work = EstimateCost(job.Series, job.Times,
                                   job.Output == PathOutput::Streaklines ? 20 * seeds : seeds);
  work.CpuThreadSeconds *= job.Output == PathOutput::Pathlines ? 2.5 : 1; // each step is sampled
  return work;
}

} // namespace cudaflow
