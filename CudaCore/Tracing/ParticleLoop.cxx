#include "Tracing/ParticleLoop.h"

#include "Runtime/LaunchPace.h"
#include "Runtime/Sort.h"
#include "Tracing/Advance.h"

namespace cudaflow {
namespace {

/// Every launch costs a sort, and a trip to memory for each particle. But a line that ends leaves
/// the rest of its slots empty, so the more lines there are, the fewer steps they take at a time.
int StepsPerLaunch(const Context& context, const TraceOptions& options, int moving) {
  const auto trailPoints = static_cast<Index>(context.TrailBytes / sizeof(TrailPoint));
  const Index pointsPerPage = trailPoints / (context.OnGpu() ? 16 : 4);
  const Index steps = options.EndPointsOnly ? 128 : Clamp<Index>(pointsPerPage / moving, 32, 256);
  return static_cast<int>(Min(steps - 2, options.MaximumSteps)) + 2;
}

class ParticleLoop {
public:
  ParticleLoop(Context& context, const TraceJob& job, const ResidentFlow& flow, Index firstLine,
               int count)
      : Owner(context), Job(job), Flow(flow), Batch{firstLine, {context, count}, {}},
        Active(context, count), Keys(context, count), Count(count), Moving(count) {}

  std::optional<TracedBatch> Run() {
    Seed();
    for (Index steps = 0; SortMovingFirst() > 0;) {
      ReportProgress(steps);
      TrailPageView trail;
      trail.Slots = Min(StepsPerLaunch(Owner, Job.Options, Moving), Pace.MostSteps(Moving));
      if (!Job.Options.EndPointsOnly) {
        Batch.TrailBytes += sizeof(TrailPoint) * Moving * trail.Slots;
        if (Batch.TrailBytes > Owner.TrailBytes && Count > 1) {
          return std::nullopt;
        }
        trail = AddPage(trail.Slots);
      }
      Pace.Begin(Index{Moving} * trail.Slots);
      const auto advance = Job.IsTrilinear() ? AdvanceTrilinear : AdvanceInterpolated;
      advance({Owner, Job, Flow, Batch.Particles.Data(), Active.Data(), Moving, trail});
      steps += trail.Slots;
    }
    return std::move(Batch);
  }

private:
  void Seed() {
    const Grid& grid = Job.Space.Geometry;
    const Index seeds = Job.Seeds.Tuples;
    for (int done = 0; done < Count;) {
      const Index line = Batch.FirstLine + done;
      const Index count = Min<Index>(Count - done, seeds - line % seeds);
      const ResidentArray positions(Owner, Job.Seeds.Slice(line % seeds, count));
      Particle model{};
      model.NextStep = Job.Options.FirstStep();
      model.Id = line;
      model.Sense = Job.Options.Direction == TraceDirection::Backward || line >= seeds ? -1 : 1;
      Launch(Owner, count,
             SeedParticles{Flow.ProbesAt(Positions::Listed(positions.Values(), 3, grid.Origin)),
                           Enclosure(grid), Job.Options.EndOnBoundary, model, done,
                           Batch.Particles.Data() + done, Active.Data() + done});
      done += static_cast<int>(count);
    }
  }

  int SortMovingFirst() {
    const int droppedBits = RankParticles::BitsToDrop(Job.Space.Geometry.Size());
    const int listed = Moving;
    Moving = Launch(Owner, listed,
                    RankParticles{Flow.Space.MakeLocator<double>(0), droppedBits,
                                  Batch.Particles.Data(), Active.Data(), Keys.Data()})
                 .Value;
    if (Moving > 0) {
      SortByKey(Owner, Keys, Active, listed, RankParticles::KeyBits);
    }
    return Moving;
  }

  TrailPageView AddPage(int slots) {
    if (Batch.TrailBytes > TrailBytesChecked + Owner.TrailBytes) {
      // One line alone is over budget. Its copies in the output are still to come.
      host_pool::RequireRoom(3.0 * static_cast<double>(Batch.TrailBytes), "One streamline",
                             "Lower Maximum Steps or Maximum Streamline Length.");
      TrailBytesChecked = Batch.TrailBytes;
    }
    Batch.Pages.push_back({{Owner, Index{Moving} * slots}, {Owner, Moving}, slots});
    return Batch.Pages.back().View();
  }

  /// Tracing counts as the first half of a batch's share, and writing it out as the second.
  void ReportProgress(Index steps) {
    const double ofSteps =
        static_cast<double>(steps) / (static_cast<double>(Job.Options.MaximumSteps) + 1);
    const double linesDone = Count - Moving * (1 - Min(ofSteps, 1.0));
    const double share = Job.Options.EndPointsOnly ? 1 : 0.5;
    Owner.ReportProgress((static_cast<double>(Batch.FirstLine) + share * linesDone) /
                         static_cast<double>(Job.LineCount()));
  }

  Context& Owner;
  const TraceJob& Job;
  const ResidentFlow& Flow;
  TracedBatch Batch;
  Buffer<int> Active;
  Buffer<std::uint32_t> Keys;
  int Count;
  int Moving;
  std::size_t TrailBytesChecked = 0;
  LaunchPace Pace{Owner};
};

} // namespace

std::optional<TracedBatch> TraceBatch(Context& context, const TraceJob& job,
                                      const ResidentFlow& flow, Index firstLine, int count) {
  const ProfilerRange range("Trace a batch");
  return ParticleLoop(context, job, flow, firstLine, count).Run();
}

} // namespace cudaflow
