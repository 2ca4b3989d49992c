#include "Analyses/Advance.h"
#include "Analyses/LineSamples.h"
#include "Particles/LaunchTimer.h"
#include "Particles/ParticleExchange.h"
#include "Particles/ParticleSet.h"
#include "Runtime/Placement.h"
#include "Runtime/SystemLimits.h"
#include "Sampling/DistributedProbe.h"

#include <numeric>

namespace cudaflow {
namespace {

/// The device only takes steps. A line's points come from many bricks, so they meet on the host of
/// the line's rank, and the arrays along them are sampled on the hosts that have the blocks.
class BrickCourse final : public Course {
public:
  BrickCourse(Context& context, const TraceJob& job)
      : Device(context), Host(Context::HostSideOf(context)), Job(job),
        Velocity(context, job.Data(), 1), Blocks(Velocity.OnHost(Host)),
        Samples(Host, Blocks, ColumnsAlongLines(job),
                [this](const auto&... question) { SampleAlongLines(Host, Job, question...); }) {
    // Each batch goes through all bricks several times, so batches are large.
    const std::size_t room = AvailableHostBytes() / 16 / GetPlacement().RanksOnNode;
    Host.TrailBytes = Device.OnGpu() ? Min(4 * GiB, room) : Device.TrailBytes;
  }

  Context& Desk() override { return Host; }

  std::optional<TracedBatch> Trace(Index firstLine, int count) override {
    const ProfilerRange range("Trace a batch through bricks");
    TracedBatch batch{firstLine, {Host, count}};
    SeedLines(Host, Job, Velocity.Outline(), firstLine, batch.Particles, {Host, count});
    const double lines = static_cast<double>(Max<Index>(1, Job.LineCount())) / Host.Ranks().Size();
    const ScopedShare share(Host, LinesDone / lines, Min(1.0, (LinesDone + count / 2.0) / lines));
    LinesDone += count;

    ParticleExchange relay(Host, batch.Particles.Data(), count);
    relay.Run(
        Velocity,
        [&](int brick, Particle* particles, int waiting) {
          // The CPU takes the same steps, and is through with a few before a brick is uploaded.
          const bool areFew =
              Index{waiting} * NodesWorthAParticle < Velocity.NodesToPageIn(brick) &&
              Job.Options.Blend != Interpolation::TextureUnit;
          Context& runner = areFew ? Host : Device;
          const ResidentData& flow =
              areFew ? Blocks.Visit(Host, Velocity.BlockOf(brick)) : Velocity.Visit(Device, brick);
          const auto most = static_cast<int>(Max<Index>(1, PagePoints(runner) / (2 * FewestSlots)));
          for (int first = 0; first < waiting; first += most) {
            AdvanceIn(runner, flow, particles + first, Min(most, waiting - first), relay);
          }
        },
        [&] {
          Velocity.Widen(Device);
          Blocks = Velocity.OnHost(Host);
        });

    std::vector<Index> starts(count + 1);
    for (int line = 0; line < count; ++line) {
      starts[line + 1] = starts[line] + batch.Particles.Data()[line].Points;
    }
    batch.TrailBytes = starts.back() * sizeof(TrailPoint);
    host_pool::RequireRoom(static_cast<double>(batch.TrailBytes), "Joining these lines",
                           HowToShrinkLines);
    batch.Trail = {Host, starts.back()};
    relay.GatherTrail(starts, batch.Trail.Data());
    return batch;
  }

  void Sample(const Positions& positions, Index count, const std::vector<void*>& columns) override {
    if (Job.Space.Split) {
      Samples.Ask(positions, count, columns);
    } else {
      SampleAlongLines(Host, Job, Blocks.Visit(Host, 0), positions, count, columns);
    }
  }

  void EndSampling() override { Samples.Finish(); }

private:
  /// A particle that leaves the brick wastes the rest of its slots.
  static constexpr Index FewestSlots = 8;
  static constexpr Index MostSlots = 128;
  static constexpr Index NodesWorthAParticle = 1200;

  static Index PagePoints(const Context& runner) {
    return static_cast<Index>(runner.WorkspaceBytes() / sizeof(TrailPoint));
  }

  void AdvanceIn(Context& runner, const ResidentData& flow, Particle* onHost, int count,
                 ParticleExchange& relay) {
    const Buffer<Particle> particles(runner, count);
    CopyFromHost(runner, particles.Data(), onHost, count * sizeof(Particle));
    std::vector<int> all(count);
    std::iota(all.begin(), all.end(), 0);
    Buffer<int> active(runner, all);
    LaunchTimer pace(runner);
    for (int moving = count;
         (moving = SortMovingFirst(runner, flow.Space, particles.Data(), active, moving)) > 0;) {
      Host.ReportProgress(0);
      const bool records = !Job.Options.EndPointsOnly;
      const Index wanted =
          records ? Clamp(PagePoints(runner) / moving, FewestSlots, MostSlots) : 128;
      const int slots = Min(static_cast<int>(wanted), pace.MostSteps(moving));
      TrailPage page{
          {runner, records ? Index{moving} * slots : 0}, {runner, records ? moving : 0}, slots};
      pace.Begin(Index{moving} * slots);
      Advance({runner, Job, flow, particles.Data(), active.Data(), moving, page.View()});
      if (records) {
        relay.Keep(runner, std::move(page), onHost);
      }
    }
    CopyToHost(runner, onHost, particles.Data(), count * sizeof(Particle));
  }

  Context& Device;
  Context Host;
  const TraceJob& Job;
  Bricks Velocity;
  Bricks Blocks;
  DistributedProbe Samples;
  double LinesDone = 0;
};

} // namespace

std::unique_ptr<Course> CourseThroughBricks(Context& context, const TraceJob& job) {
  return std::make_unique<BrickCourse>(context, job);
}

} // namespace cudaflow
