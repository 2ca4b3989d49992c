#pragma once

#include "Particles/FlowSeries.h"
#include "Runtime/DeviceChoice.h"
#include "Transport/SemiLagrangianAdvector.h"

namespace cudaflow {

struct AdvectionJob {
  /// At the start. Nothing moves where it has no fluid.
  Fluid Start;
  double StartTime = 0;
  /// Centred like the velocity.
  std::vector<ArrayView> Arrays{};
  TransportOptions Options{};
};

/// The mask, if there is one, is its attribute.
FlowSlice SliceOf(const Fluid& fluid);

/// Arrays and dye on their way along a given flow.
class Advection {
public:
  /// What the job's views point to must outlive this.
  Advection(Context& context, AdvectionJob job);

  /// Steps end on this time and on the flow's slices, which SliceOf has made.
  void GoTo(Context& context, const FlowSeries& flow, double time);

  /// The job's arrays, and then the dye if there is a source.
  std::vector<HostArray> Store(Context& context) const;

  const SemiLagrangianAdvector& Mover() const { return Moves; }
  Index StepsTaken() const { return Steps; }

private:
  struct Slice {
    Buffer<double> Velocity;
    double CellRate;
  };

  const Slice& SliceAt(Context& context, const FlowSeries& flow, int index);
  void Step(Context& context, double step);

  AdvectionJob Job;
  SemiLagrangianAdvector Moves;
  std::vector<AdvectedField> Loads;
  std::map<int, Slice> Slices;
  double Now;
  Index Steps = 0;
};

/// Of this many frames.
CostEstimate EstimateCost(const AdvectionJob& job, int frames);

} // namespace cudaflow
