#pragma once

#include "Tracing/ParticleKernels.h"
#include "Tracing/TraceJob.h"

namespace cudaflow {

struct LineSummary {
  Index Points;
  Index Reason; // wide, so that no uninitialised padding is downloaded
};

struct SummarizeLines {
  CUDAFLOW_HOST_DEVICE TraceTally operator()(Index line) const {
    const Particle& p = Particles[line];
    if (Summaries != nullptr) {
      Summaries[line] = {p.Points, ReasonCode(p.State)};
    }
    return {MakeVec<ParticleStateCount>(
                [&](int state) { return Index{static_cast<int>(p.State) == state}; }),
            Index{p.State == ParticleState::TooSlow && p.Steps == 0}, p.Steps};
  }

  const Particle* Particles;
  LineSummary* Summaries;
};

/// Moves a page's points to their places in whole lines, in seed order.
struct GatherTrail {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& item) const {
    const int slot = item[0];
    const Segment& segment = Page.Segments[item[1]];
    if (slot < segment.Count) {
      Lines[LineStarts[segment.Line] + segment.FirstPoint + slot] =
          Page.Points[Index{item[1]} * Page.Slots + slot];
    }
  }

  TrailPageView Page;
  const Index* LineStarts;
  TrailPoint* Lines;
};

struct ListEndPoints {
  CUDAFLOW_HOST_DEVICE void operator()(Index line) const {
    const Particle& p = Particles[line];
    Ends[line] = {p.Position, p.Time};
    Reasons[line] = ReasonCode(p.State);
    SeedIds[line] = static_cast<int>(p.Id % SeedCount);
    Steps[line] = p.Steps;
  }

  const Particle* Particles;
  Index SeedCount;
  TrailPoint* Ends;
  int* Reasons;
  int* SeedIds;
  Index* Steps;
};

struct WritePoints {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const TrailPoint point = Trail[i];
    Points.Store(3 * i, Origin + point.Position);
    Times[i] = point.Time;
  }

  const TrailPoint* Trail;
  Vec3d Origin;
  AnyOutput Points;
  double* Times;
};

/// The curl of the trilinear interpolant, and its component along the flow.
template <class Voxels>
struct SampleVorticity {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Cell<double> cell = At.Locate(i);
    Vec3d velocity{};
    Vec3d curl{};
    if (cell.Where == Whereabouts::Inside) {
      const auto corners = FetchCorners<Corners<double, 3>>(Vectors, Where, At.Space, cell);
      const Mat3d derivatives = corners.Derivatives(cell);
      velocity = corners.Blend(cell.Weight);
      CUDAFLOW_UNROLL
      for (int a = 0; a < 3; ++a) {
        curl = curl + Cross(At.Space.ToLocal[a], derivatives[a]);
      }
    }
    Velocities[i] = velocity;
    Vorticities[i] = curl;
    AngularVelocities[i] = Dot(curl, Unit(velocity));
  }

  Probes At;
  Voxels Vectors;
  Centring Where;
  Vec3d* Velocities;
  Vec3d* Vorticities;
  double* AngularVelocities;
};

} // namespace cudaflow
