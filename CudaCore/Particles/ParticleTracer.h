#pragma once

#include "Particles/Advector.h"
#include "Particles/FlowSeries.h"
#include "Runtime/DeviceChoice.h"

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
  Precision Arithmetic = Precision::Double;
  /// When particles set out, in order, from Start on.
  std::vector<double> Releases{};
};

/// What a rank starts at each release.
struct ReleaseSeeds {
  PointSet Points;
  /// This rank's run of them. A particle's id counts all the points, release after release.
  Index First;
  Index Count;
  /// Whether those just outside the mesh are moved onto it.
  bool AreTolerated;
};

/// Leads an Advector through a time series: it loads the slices, sizes the steps, and releases the
/// particles, which stay on their device from one call to the next.
///
/// A step ends at each slice and at each release, and the steps between two of those are equal. So
/// they do not depend on the times that are asked for, and a frame is the same however it was
/// reached.
class ParticleTracer {
public:
  /// Makes the first release.
  ParticleTracer(Context& context, const FlowSeries& series, Schedule schedule,
                 const ReleaseSeeds& seeds);

  /// Throws Error if there cannot be this many.
  static void RequireRoom(double particles, int ranks = 1);

  /// Whether GoTo can reach this time on this context's device.
  bool CanReach(const Context& context, double time) const;

  /// Takes every whole step up to the time.
  void GoTo(Context& context, const FlowSeries& series, double time, const ReleaseSeeds& seeds,
            Observer& observer);

  /// The slices round the present time, with the part of a step that leads from it to `time`.
  Flow FlowUntil(Context& context, const FlowSeries& series, double time);

  /// Release by release, each in seed order.
  ParticleSet& Particles() { return Mover.Particles; }
  const Schedule& Plan() const { return Times; }
  const std::vector<SampleRequest>& Attributes() const { return Requests; }

private:
  /// The steps from one slice or release to the next.
  struct Interval {
    double From;
    double To;
    /// Those of all earlier intervals.
    Index StepsBefore = 0;
    int Steps = 0; // until it has been planned
    int Taken = 0;
  };

  /// Those before and after the present interval.
  std::array<int, 2> LoadSlices(Context& context, const FlowSeries& series);
  Flow FlowOfInterval(Context& context, const FlowSeries& series);
  void PlanInterval(Context& context, const FlowSeries& series);
  void Release(Context& context, const FlowSeries& series, const ReleaseSeeds& seeds);
  double Now() const;

  Schedule Times;
  const Gpu* Card;
  SliceWindow Slices;
  std::vector<SampleRequest> Requests;
  Interval Current;
  std::size_t Released = 0;
  Advector Mover{{}};
};

CostEstimate EstimateCost(const FlowSeries& series, const Schedule& times, double particles);

} // namespace cudaflow
