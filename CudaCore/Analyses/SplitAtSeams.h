#pragma once

#include "Analyses/OutputKernels.h"

namespace cudaflow {

/// Places in the lists of wrapped points and of pieces.
struct PieceCursor {
  Index Point;
  Index Piece;
};

/// Brings lines back into a periodic grid, cut into pieces that end and start on its seams. It runs
/// twice: with no outputs to count into Places, and then to write from the places given there.
struct SplitAtSeams {
  static constexpr bool LongRunning = true;
  /// A step that crosses more seams than this shows nothing, and is left as a gap.
  static constexpr int MostCrossings = 16;

  class Pen {
  public:
    CUDAFLOW_HOST_DEVICE Pen(const SplitAtSeams& job, Index line)
        : Job(job), Line(line), Next(job.Wrapped != nullptr ? job.Places[line] : PieceCursor{}) {}

    /// A point that would merge with the last one is left out, or replaces it if it is on a seam.
    CUDAFLOW_HOST_DEVICE void Add(const Vec3d& position, double time, bool onSeam = false) {
      if (Count > 0 && Job.Rounding.Merges(Last, position)) {
        if (!onSeam) {
          return;
        }
        --Count;
      }
      if (Job.Wrapped != nullptr) {
        Job.Wrapped[Next.Point + Count] = {position, time};
      }
      Last = position;
      ++Count;
    }

    /// The next piece starts with the same point, so a piece of one point can go.
    CUDAFLOW_HOST_DEVICE void Lift(bool isLast) {
      if (Count > 1 || isLast) {
        if (Job.Wrapped != nullptr) {
          Job.Pieces[Next.Piece] = {Count, Job.Lines[Line].Reason, Job.Lines[Line].Seed};
        }
        Next = {Next.Point + Count, Next.Piece + 1};
      }
      Count = 0;
    }

    CUDAFLOW_HOST_DEVICE const PieceCursor& Place() const { return Next; }

  private:
    const SplitAtSeams& Job;
    Index Line;
    PieceCursor Next;
    Index Count = 0;
    Vec3d Last{};
  };

  CUDAFLOW_HOST_DEVICE void operator()(Index line) const {
    Pen pen(*this, line);
    Vec3d turns{};
    for (Index i = LineStarts[line]; i < LineStarts[line + 1]; ++i) {
      const TrailPoint to = Trail[i];
      if (i == LineStarts[line]) {
        turns = Faces.TurnsAt(to.Position);
      } else {
        Cross(Trail[i - 1], to, turns, pen);
      }
      pen.Add(Faces.Wrap(to.Position, turns), to.Time);
    }
    pen.Lift(true);
    if (Wrapped == nullptr) {
      Places[line] = pen.Place();
    }
  }

  CUDAFLOW_HOST_DEVICE void Cross(const TrailPoint& from, const TrailPoint& to, Vec3d& turns,
                                  Pen& pen) const {
    for (int crossed = 0; crossed < MostCrossings; ++crossed) {
      const PeriodicBoundaries::Crossing seam =
          Faces.FirstCrossing(from.Position, to.Position, turns);
      if (seam.Fraction > 1) {
        return;
      }
      const Vec3d position = from.Position + seam.Fraction * (to.Position - from.Position);
      const double time = from.Time + seam.Fraction * (to.Time - from.Time);
      pen.Add(Faces.Wrap(position, turns), time, true);
      pen.Lift(false);
      turns = turns + seam.Turn;
      pen.Add(Faces.Wrap(position, turns), time);
    }
    pen.Lift(false);
    turns = Faces.TurnsAt(to.Position);
  }

  PeriodicBoundaries Faces;
  PointRounding Rounding;
  const TrailPoint* Trail;
  const Index* LineStarts;
  const LineSummary* Lines;
  PieceCursor* Places;
  TrailPoint* Wrapped;
  LineSummary* Pieces;
};

} // namespace cudaflow
