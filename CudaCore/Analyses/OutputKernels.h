#pragma once

#include "Analyses/TraceJob.h"
#include "Mesh/PeriodicBoundaries.h"
#include "Particles/ParticleKernels.h"

namespace cudaflow {

struct LineSummary {
  Index Points;
  int Reason;
  int Seed;
};

struct SummarizeLines {
  CUDAFLOW_HOST_DEVICE TraceTally operator()(Index line) const {
    const Particle& p = Particles[line];
    if (Summaries != nullptr) {
      Summaries[line] = {p.Points, ReasonCode(p.State), static_cast<int>(p.Id % SeedCount)};
    }
    return {MakeVec<ParticleStateCount>(
                [&](int state) { return Index{static_cast<int>(p.State) == state}; }),
            Index{p.State == ParticleState::TooSlow && p.Steps == 0}, p.Steps};
  }

  const Particle* Particles;
  Index SeedCount;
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

/// Gives values to the slots of a page that no point took.
struct BlankSpareSlots {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& item) const {
    if (const int slot = item[0]; slot >= Page.Segments[item[1]].Count) {
      Page.Points[Index{item[1]} * Page.Slots + slot] = {};
    }
  }

  TrailPageView Page;
};

struct ListEndPoints {
  CUDAFLOW_HOST_DEVICE void operator()(Index line) const {
    const Particle& p = Particles[line];
    const Vec3d turns = Faces.TurnsAt(p.Position);
    Ends[line] = {turns == Vec3d{} ? p.Position : Faces.Wrap(p.Position, turns), p.Time};
    Reasons[line] = ReasonCode(p.State);
    SeedIds[line] = static_cast<int>(p.Id % SeedCount);
    Steps[line] = p.Steps;
  }

  const Particle* Particles;
  PeriodicBoundaries Faces;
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

/// The curl of the trilinear interpolant, or of cell vectors, and its component along the flow.
template <class Voxels>
struct SampleVorticity {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Vec3d local = At.Space.Local(At.Points[i]);
    Location<double> cell = At.Space.Locate(local);
    Vec3d velocity{};
    Vec3d curl{};
    CUDAFLOW_NO_UNROLL
    for (bool tries = At.Hidden.FindData(At.Space, local, cell); tries;) {
      const auto corners = FetchCorners<Corners<double, 3>>(Vectors, Where, At.Space, cell);
      velocity = corners.Blend(cell.Weight);
      const Mat3d derivatives = Where == Association::Points ? corners.Derivatives(cell)
                                                             : BetweenCells(local, cell, velocity);
      curl = {};
      CUDAFLOW_UNROLL
      for (int a = 0; a < 3; ++a) {
        curl = curl + Cross(At.Space.ToLocal[a], derivatives[a]);
      }
      tries = !IsFinite(curl) && At.Space.Uniform.ReduceToFace(cell.Lo, cell.Hi, cell.Weight);
    }
    Velocities[i] = velocity;
    Vorticities[i] = curl;
    AngularVelocities[i] = Dot(curl, Unit(velocity));
  }

  /// Differences between the cells on either side: one-sided where one of them has no data.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Mat3d BetweenCells(Vec3d local, Location<double> cell,
                                                             Vec3d own) const {
    Mat3d derivatives{};
    CUDAFLOW_NO_UNROLL
    for (int a = 0; a < 3; ++a) {
      Vec3d change{};
      double distance = 0;
      CUDAFLOW_NO_UNROLL
      for (int side = -1; side <= 1 && cell.InverseSize[a] != 0; side += 2) {
        Vec3d beyond = local;
        beyond[a] = At.Space.Beyond(cell, a, side > 0);
        const Location<double> other = At.Space.Locate(beyond);
        if (other.Where != LocationStatus::Inside || other.Lo == cell.Lo ||
            At.Hidden.Hides(At.Space, other)) {
          continue;
        }
        if (const Vec3d v = Cast<double>(Vectors.At(At.Space.CellIndex(other.Lo))); IsFinite(v)) {
          change = change + static_cast<double>(side) * (v - own);
          distance += (1 / cell.InverseSize[a] + 1 / other.InverseSize[a]) / 2;
        }
      }
      derivatives[a] = distance != 0 ? 1 / distance * change : change;
    }
    return derivatives;
  }

  Probes At;
  Voxels Vectors;
  Association Where;
  Vec3d* Velocities;
  Vec3d* Vorticities;
  double* AngularVelocities;
};

/// As SampleVorticity, from any interpolant's velocities and gradients.
struct VorticityFromGradient {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Mat3d& g = Gradients[i];
    const Vec3d curl{g[2][1] - g[1][2], g[0][2] - g[2][0], g[1][0] - g[0][1]};
    // The texture unit lets a line a 512th of the way into a cell with a NaN.
    const bool known = IsFinite(curl);
    Velocities[i] = known ? Velocities[i] : Vec3d{};
    Vorticities[i] = known ? curl : Vec3d{};
    AngularVelocities[i] = Dot(Vorticities[i], Unit(Velocities[i]));
  }

  Vec3d* Velocities;
  const Mat3d* Gradients;
  Vec3d* Vorticities;
  double* AngularVelocities;
};

} // namespace cudaflow
