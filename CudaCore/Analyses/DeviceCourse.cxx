#include "Analyses/Advance.h"
#include "Analyses/Course.h"
#include "Analyses/LineSamples.h"
#include "Particles/LaunchTimer.h"
#include "Particles/ParticleSet.h"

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

class DeviceCourse final : public Course {
public:
  DeviceCourse(Context& context, const TraceJob& job)
      : Owner(context), Job(job), Flow(context, job.Data()) {}

  Context& Desk() override { return Owner; }

  std::optional<TracedBatch> Trace(Index firstLine, int count) override {
    const ProfilerRange range("Trace a batch");
    TracedBatch batch{firstLine, {Owner, count}};
    Buffer<int> active(Owner, count);
    SeedLines(Owner, Job, Flow.Space, firstLine, batch.Particles, active);
    LaunchTimer pace(Owner);
    TrailBytesChecked = 0;
    Index steps = 0;
    for (int moving = count; (moving = SortMovingFirst(Owner, Flow.Space, batch.Particles.Data(),
                                                       active, moving)) > 0;) {
      ReportProgress(batch, moving, steps);
      TrailPageView trail;
      trail.Slots = Min(StepsPerLaunch(Owner, Job.Options, moving), pace.MostSteps(moving));
      if (!Job.Options.EndPointsOnly) {
        batch.TrailBytes += sizeof(TrailPoint) * moving * trail.Slots;
        if (batch.TrailBytes > Owner.TrailBytes && count > 1) {
          return std::nullopt;
        }
        trail = AddPage(batch, moving, trail.Slots);
      }
      pace.Begin(Index{moving} * trail.Slots);
      Advance({Owner, Job, Flow, batch.Particles.Data(), active.Data(), moving, trail});
      steps += trail.Slots;
    }
    return batch;
  }

  void Sample(const Positions& positions, Index count, const std::vector<void*>& columns) override {
    SampleAlongLines(Owner, Job, Flow, positions, count, columns);
  }

private:
  TrailPageView AddPage(TracedBatch& batch, int moving, int slots) {
    if (batch.TrailBytes > TrailBytesChecked + Owner.TrailBytes) {
      // One line alone is over budget. Its copies in the output are still to come.
      host_pool::RequireRoom(3.0 * static_cast<double>(batch.TrailBytes), "One streamline",
                             "Lower Maximum Steps or Maximum Streamline Length.");
      TrailBytesChecked = batch.TrailBytes;
    }
    batch.Pages.push_back({{Owner, Index{moving} * slots}, {Owner, moving}, slots});
    return batch.Pages.back().View();
  }

  /// Tracing counts as the first half of a batch's share, and writing it out as the second.
  void ReportProgress(const TracedBatch& batch, int moving, Index steps) {
    const double ofSteps =
        static_cast<double>(steps) / (static_cast<double>(Job.Options.MaximumSteps) + 1);
    const double linesDone =
        static_cast<double>(batch.Particles.Size()) - moving * (1 - Min(ofSteps, 1.0));
    const double share = Job.Options.EndPointsOnly ? 1 : 0.5;
    Owner.ReportProgress((static_cast<double>(batch.FirstLine) + share * linesDone) /
                         static_cast<double>(Job.LineCount()));
  }

  Context& Owner;
  const TraceJob& Job;
  ResidentData Flow;
  std::size_t TrailBytesChecked = 0;
};

} // namespace

std::unique_ptr<Course> CourseOnOneDevice(Context& context, const TraceJob& job) {
  return std::make_unique<DeviceCourse>(context, job);
}

} // namespace cudaflow
