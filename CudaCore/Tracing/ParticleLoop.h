#pragma once

#include "Tracing/ParticleKernels.h"
#include "Tracing/TraceJob.h"

#include <optional>

namespace cudaflow {

/// The job's fields where kernels can read them.
struct ResidentFlow {
  ResidentFlow(Context& context, const TraceJob& job)
      : Space(context, job.Space), Velocity(context, job.Space.Geometry, job.Velocity),
        Tolerance(job.Options.ToleranceOn(job.Space.Geometry)) {}

  Probes ProbesAt(const Positions& positions) const {
    return {Space.MakeLocator<double>(Tolerance), Space.Hidden(), positions};
  }

  ResidentGrid Space;
  ResidentField Velocity;
  double Tolerance;
};

/// What one launch recorded.
struct TrailPage {
  TrailPageView View() const { return {Points.Data(), Segments.Data(), Slots}; }

  Buffer<TrailPoint> Points;
  Buffer<Segment> Segments;
  int Slots = 0;
};

/// Consecutive lines, traced to their ends.
struct TracedBatch {
  Index FirstLine = 0;
  Buffer<Particle> Particles;
  std::vector<TrailPage> Pages;
  std::size_t TrailBytes = 0;
};

/// Seeds `count` lines and advances them in short launches until all have ended. Returns nothing
/// if their trail outgrows the context's TrailBytes and a smaller batch is possible.
std::optional<TracedBatch> TraceBatch(Context& context, const TraceJob& job,
                                      const ResidentFlow& flow, Index firstLine, int count);

} // namespace cudaflow
