#pragma once

#include "Analyses/PolylineKernels.h"
#include "Mesh/PeriodicBoundaries.h"

namespace cudaflow {

/// Some polylines, where kernels run.
struct PolylineView {
  TrailPoint* Points;
  /// Null if they are not kept.
  PointSource* Sources;
  Index* Starts;
  LineLabel* Labels;
};

/// Brings lines back into a periodic grid, cut into polylines that end and start on its seams. It
/// runs twice: with no Output it counts each line's points and polylines into FirstPoints and
/// FirstPolylines, and once those are offsets it writes.
struct SplitAtSeams {
  static constexpr bool LongRunning = true;
  /// A step that crosses more seams than this shows nothing, and is left as a gap.
  static constexpr int MostCrossings = 16;

  class Builder {
  public:
    CUDAFLOW_HOST_DEVICE Builder(const SplitAtSeams& job, Index line)
        : Job(job), Line(line), Writes(job.Output.Starts != nullptr),
          Point(Writes ? job.FirstPoints[line] : 0),
          Polyline(Writes ? job.FirstPolylines[line] : 0) {}

    /// Adds the point that lies a `fraction` of the way to number `i` from the one before. One that
    /// would merge with the last is left out, or replaces it if it is on a seam.
    CUDAFLOW_HOST_DEVICE void Add(const TrailPoint& point, Index i, double fraction = 1,
                                  bool onSeam = false) {
      if (Count > 0 && Job.Rounding.Merges(Last.Position, point.Position) &&
          (Job.Input.Sources == nullptr || Last.Time == point.Time)) {
        if (!onSeam) {
          return;
        }
        --Count;
      }
      if (Writes) {
        Job.Output.Points[Point + Count] = point;
      }
      if (const PointSource* sources = Job.Input.Sources; Writes && sources != nullptr) {
        Job.Output.Sources[Point + Count] = {
            sources[i].Row, fraction < 1 ? sources[i - 1].Row : nullptr,
            static_cast<float>(fraction), sources[fraction < 0.5 ? i - 1 : i].Slot};
      }
      Last = point;
      ++Count;
    }

    /// The next polyline starts with the same point, so one of a single point can go.
    CUDAFLOW_HOST_DEVICE void EndPolyline(bool isLast) {
      if (Count > 1 || isLast) {
        if (Writes) {
          Job.Output.Starts[Polyline + 1] = Point + Count;
          Job.Output.Labels[Polyline] = Job.Input.Labels[Line];
        }
        Point += Count;
        ++Polyline;
      }
      Count = 0;
      if (isLast && !Writes) {
        Job.FirstPoints[Line] = Point;
        Job.FirstPolylines[Line] = Polyline;
      }
    }

  private:
    const SplitAtSeams& Job;
    Index Line;
    bool Writes;
    Index Point;
    Index Polyline;
    Index Count = 0;
    TrailPoint Last{};
  };

  CUDAFLOW_HOST_DEVICE void operator()(Index line) const {
    if (line == 0 && Output.Starts != nullptr) {
      Output.Starts[0] = 0;
    }
    Builder builder(*this, line);
    Vec3d turns{};
    for (Index i = Input.Starts[line]; i < Input.Starts[line + 1]; ++i) {
      const TrailPoint to = Input.Points[i];
      if (i == Input.Starts[line]) {
        turns = Faces.TurnsAt(to.Position);
      } else {
        Cross(i, turns, builder);
      }
      builder.Add({Faces.Wrap(to.Position, turns), to.Time}, i);
    }
    builder.EndPolyline(true);
  }

  CUDAFLOW_HOST_DEVICE void Cross(Index i, Vec3d& turns, Builder& builder) const {
    const TrailPoint from = Input.Points[i - 1];
    const TrailPoint to = Input.Points[i];
    for (int crossed = 0; crossed < MostCrossings; ++crossed) {
      const auto seam = Faces.FirstCrossing(from.Position, to.Position, turns);
      if (seam.Fraction > 1) {
        return;
      }
      const Vec3d position = from.Position + seam.Fraction * (to.Position - from.Position);
      const double time = from.Time + seam.Fraction * (to.Time - from.Time);
      builder.Add({Faces.Wrap(position, turns), time}, i, seam.Fraction, true);
      builder.EndPolyline(false);
      turns = turns + seam.Turn;
      builder.Add({Faces.Wrap(position, turns), time}, i, seam.Fraction);
    }
    builder.EndPolyline(false);
    turns = Faces.TurnsAt(to.Position);
  }

  PeriodicBoundaries Faces;
  PointRounding Rounding;
  PolylineView Input;
  Index* FirstPoints;
  Index* FirstPolylines;
  PolylineView Output;
};

} // namespace cudaflow
