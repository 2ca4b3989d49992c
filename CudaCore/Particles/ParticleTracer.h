#pragma once

#include "Analyses/Advect.h"
#include "Runtime/DeviceChoice.h"
#include "Sampling/SampleKernels.h"

namespace cudaflow {

struct Schedule {
  int Sense() const { return End < Start ? -1 : 1; }
  /// Whether `a` comes before `b` on the way from Start to End.
  bool Precedes(double a, double b) const { return Sense() * (b - a) > Rounding(); }
  double Rounding() const { return 1e-9 * std::abs(End - Start); }

  double Start = 0;
  double End = 1;
  /// The longest step. With 0, the fastest point of the flow crosses a cell in one.
  double TimeStep = 0;
  Interpolation Blend = Interpolation::Linear;
  /// When particles set out, in order, from Start on.
  std::vector<double> Releases;
};

/// Particles on their way through a flow, which stay on their device from one call to the next.
///
/// Steps end on every slice and release, and are equal in between. So they do not depend on the
/// times at which the swarm is looked at, and a frame is the same however it was reached.
///
/// With several ranks each has a swarm of its own particles, on the host: see RunSwarm.
class ParticleTracer {
public:
  /// Gives the positions of a release, relative to the grid's origin, and keeps them alive.
  using Seeder = std::function<Positions(Context&, const Grid&)>;
  /// Is given each stretch's points: Steps.Count for each particle.
  using Recorder = std::function<void(const Stretch&, const TrailPoint*)>;

  /// Makes the first release. `tolerance` is how far outside a seed may lie, as in TraceOptions.
  ParticleTracer(Context& context, const FlowSeries& series, Schedule schedule, double seeds,
                 const Seeder& seeder, double tolerance);

  /// Throws Error if there cannot be this many.
  static void RequireRoom(double particles, int ranks = 1);

  /// Whether GoTo can reach this time on this context's device.
  bool CanReach(Context& context, double time) const;
  /// Takes every whole step up to the time.
  void GoTo(Context& context, const FlowSeries& series, double time, const Seeder& seeder,
            const Recorder& record = {});

  /// The slices round the present time, and a part of a step that leads from it to `time`.
  Stretch RestOfTheWay(Context& context, const FlowSeries& series, double time);

  /// Release by release, each in seed order.
  const Particle* Particles() const { return All.Data(); }
  Index Count() const { return Index{Released} * Seeds; }
  Index SeedCount() const { return Seeds; }
  const Schedule& Plan() const { return Times; }
  const Grid& Geometry() const { return Space; }

private:
  /// The steps from one slice or release to the next.
  struct Leg {
    double From;
    double To;
    int Steps = 0; // until it has been planned
    int Taken = 0;
  };

  Stretch StretchOfLeg(Context& context, const FlowSeries& series);
  void PlanLeg(Context& context, const FlowSeries& series);
  void Release(Context& context, const FlowSeries& series, const Seeder& seeder);
  void SortIfWorthIt(Context& context, const Stretch& stretch);
  double Now() const;

  Schedule Times;
  double Tolerance;
  const Gpu* Card;
  SliceWindow Slices;
  Grid Space;
  Leg Current;
  int Seeds = 0;
  int Released = 0;
  Buffer<Particle> All;
  /// The first `Listed` of these may be moving.
  Buffer<int> Active;
  int Listed = 0;
  int StepsSinceSort = 0;
};

/// Calls `work` with the context that holds a swarm: the run's own, or with several ranks its host
/// side, from which particles go to the devices of the blocks that they are in.
template <class Work>
auto RunSwarm(Context& context, const Work& work) {
  if (context.Ranks().IsSerial()) {
    return work(context);
  }
  Context host = Context::HostSideOf(context);
  return work(host);
}

CostEstimate ForecastSwarm(const FlowSeries& series, const Schedule& times, double particles);

} // namespace cudaflow
