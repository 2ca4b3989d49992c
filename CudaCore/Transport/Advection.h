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

/// Arrays and dye on their way along a given flow.
class Advection {
public:
  /// What the job's views point to must outlive this.
  Advection(Context& context, AdvectionJob job);

  /// Steps end on this time and on the flow's slices, whose fields are those of a Fluid.
  void GoTo(Context& context, const FlowSeries& flow, double time);

  /// The job's arrays, and then the dye if there is a source.
  std::vector<HostArray> Store(Context& context) const;

  const TransportMesh& GetMesh() const { return Space; }
  const SourceTerm& GetSource() const { return Dye; }
  Index StepsTaken() const { return Steps; }

private:
  struct Slice {
    Buffer<double> Velocity;
    double CellRate;
  };

  const Slice& SliceAt(Context& context, const FlowSeries& flow, int index);
  void Step(Context& context, double step);

  AdvectionJob Job;
  TransportMesh Space;
  SourceTerm Dye;
  SemiLagrangianAdvector Mover;
  std::vector<AdvectedField> Fields;
  FlowSlice First;
  std::map<int, Slice> Slices;
  double Now;
  Index Steps = 0;
};

/// Of this many frames.
CostEstimate EstimateCost(const AdvectionJob& job, int frames);

} // namespace cudaflow
