#pragma once

#include "Mesh/CellLocator.h"

namespace cudaflow {

/// Follows a segment from cell to cell, so that it cannot skip a part that is outside the mesh. A
/// face with no neighbour is a wall only if no cell lies just beyond it. That carries the walk over
/// seams, cuts and hanging nodes. On a surface the segment is folded at each edge.
class CellWalk {
public:
  /// `cell` is where `from` lies. It is left at the cell in which the walk ends.
  CUDAFLOW_HOST_DEVICE CellWalk(const CellLocator& locator, Cell& cell, const Vec3d& from,
                                const Vec3d& to)
      : Position(from), Locator(locator), Here(cell), Target(to), Length(Norm(to - from)) {}

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE LocationStatus Run() {
    constexpr int mostHops = 1 << 14;
    constexpr int mostStalls = 12;
    if (Here.IsCurved()) {
      HopToTarget();
    }
    double lastLeft = Length;
    double leap = 1.0 / 4096;
    CUDAFLOW_NO_UNROLL
    for (int hop = 0, stalls = 0; hop < mostHops && !End && std::isfinite(Length); ++hop) {
      const CellExit exit = FindExit(Here, Position, Target);
      const int last = Here.Id;
      if (exit.Share > 1) {
        Arrive(Here.IsFlat() ? Here.Position({exit.R[0], exit.R[1], 0}) : Target);
        R = Here.IsFlat() || Here.NeedsSearch || Here.Id != last ? R : exit.R;
      } else if (exit.Face < 0 || ++stalls > mostStalls) {
        Leap(leap);
        leap *= 8;
        stalls = 0;
      } else {
        Leave(exit);
      }
      if (const double left = Norm(Target - Position); left < lastLeft - Length / 256) {
        lastLeft = left;
        stalls = 0;
      }
    }
    return Status;
  }

  /// The share of the segment that has been walked.
  CUDAFLOW_HOST_DEVICE double Share() const {
    return Clamp(1 - Norm(Target - Position) / Length, 0.0, 1.0);
  }

  /// Where it has ended: on the wall, if the segment's end is Outside.
  Vec3d Position;
  /// Its coordinates, if the walk has come upon them.
  Vec3d R{NaN, 0, 0};
  /// On a surface, this turns a vector at the end into the plane of the first cell.
  Mat3d Unfolding{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

private:
  CUDAFLOW_HOST_DEVICE void Stop(LocationStatus status) {
    Status = status;
    End = true;
  }

  CUDAFLOW_HOST_DEVICE void Enter(int cell) { Here.Load(Locator.Mesh, cell, Locator.Later); }

  CUDAFLOW_HOST_DEVICE CellLocation Search(const Vec3d& position, double cells) const {
    return Locator.Locate(position, {0, cells});
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void Arrive(const Vec3d& end) {
    Position = end;
    Stop(Here.IsHidden ? LocationStatus::Missing : LocationStatus::Inside);
    if (const CellLocation found = Here.NeedsSearch ? Search(end, 1e-7) : CellLocation{};
        found.Cell >= 0) {
      Status = found.Status;
      Enter(found.Cell);
    }
  }

  /// A segment leaves thin curved cells even where the flow follows them, so this first tries to
  /// get there over the nearest faces, as a CellHint does.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void HopToTarget() {
    Cell cell = Here;
    CUDAFLOW_NO_UNROLL
    for (int hop = 0; hop < 32 && cell.IsCurved() && !cell.NeedsSearch; ++hop) {
      const CellPlace place = cell.Locate(Target);
      if (place.IsInside()) {
        Here = cell;
        R = place.R;
        Arrive(Target);
        return;
      }
      const int next = cell.Neighbour(place.Face);
      if (next < 0) {
        return;
      }
      cell.Load(Locator.Mesh, next, Locator.Later);
    }
  }

  /// Gets past cells that are collapsed, tangled or too many round one point, by a search.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void Leap(double share) {
    const Vec3d ahead = share < 1 ? Position + share * (Target - Position) : Target;
    const CellLocation found = Search(ahead, WidestGap);
    if (found.Cell < 0) {
      Stop(LocationStatus::Outside);
      return;
    }
    Enter(found.Cell);
    Position = Here.IsFlat() ? Here.Position(found.R) : ahead;
    if (share >= 1) {
      Stop(found.Status);
    }
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void Leave(const CellExit& exit) {
    if (Here.IsHidden &&
        Search(Lerp(Position, exit.Position, 0.5), 1e-7).Status == LocationStatus::Missing) {
      Stop(LocationStatus::Missing);
      return;
    }
    Position = exit.Position;
    const int neighbour = Here.Neighbour(exit.Face);
    if (neighbour >= 0 && Locator.Mesh.Cells.Shapes[neighbour] != CellShape::Empty) {
      CrossTo(exit, neighbour);
    } else {
      CrossSeam(exit);
    }
  }

  CUDAFLOW_HOST_DEVICE Vec3d EndOfEdge(const CellExit& exit, int end) const {
    return Here.Point(Here.Points[Here.Reference().FaceCorners(exit.Face)[end]]);
  }

  CUDAFLOW_HOST_DEVICE int OtherCellAt(const Vec3d& position, double gap, Cell& tried) const {
    const int cell = Locator.FindCell(position, tried).Cell;
    return cell >= 0
               ? cell
               : Locator.FindClosest(position, {gap / (Here.IsFlat() ? 2 : 100)}, tried, Here.Id)
                     .Cell;
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void CrossSeam(const CellExit& exit) {
    const auto [normal, beyond] = CrossingAt(Here, exit);
    const double gap = Dot(beyond - Position, normal);
    const Vec3d rest = Target - Position;
    const double depth = Dot(rest, normal);
    Cell tried;
    // Just beyond the face, and then beyond any gap.
    Vec3d ahead = Position + Min(1.0, 1e-3 * gap / Max(0.0, depth)) * rest;
    int next = Locator.FindCell(ahead, tried).Cell;
    if (next >= 0 && next != Here.Id) {
      Position = ahead;
      Enter(next);
      return;
    }
    ahead = beyond;
    next = OtherCellAt(beyond, gap, tried);
    // Along the segment is better, unless that only grazes the face. Alone it would cut corners.
    if (next >= 0 && gap * Norm(rest) < 0.5 * depth * Here.Length()) {
      const Vec3d along = Position + gap / depth * rest;
      if (const int there = OtherCellAt(along, gap, tried); there >= 0) {
        ahead = along;
        next = there;
      }
    }
    if (next < 0 && Here.IsFlat()) { // the surface may go on at an angle
      const Vec3d onEdge =
          Lerp(Position, 0.5 * (EndOfEdge(exit, 0) + EndOfEdge(exit, 1)), WidestGap);
      const int folded = Locator.FindClosest(onEdge, {gap / 100}, tried, Here.Id).Cell;
      if (folded >= 0) {
        CrossTo(exit, folded);
        return;
      }
    }
    if (next >= 0 && next != Here.Id && depth > gap) {
      Position = ahead;
      Enter(next);
    } else if (next >= 0) {
      Leap(1);
    } else if (depth <= 1e-4 * Length) {
      // Rounding in the data would otherwise end every line that runs along a wall.
      Target = Target - depth * normal;
    } else {
      Stop(LocationStatus::Outside);
    }
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void CrossTo(const CellExit& exit, int next) {
    if (!Here.IsFlat()) {
      Enter(next);
      return;
    }
    const Vec3d along = Normalized(EndOfEdge(exit, 1) - EndOfEdge(exit, 0));
    const auto inward = [&] {
      const Vec3d across = Cross(Here.Normal(), along);
      return (Dot(Here.Position(Here.Centre()) - Position, across) < 0 ? -1.0 : 1.0) *
             Normalized(across);
    };
    const Vec3d before = inward();
    Enter(next);
    const Vec3d after = inward();
    if (Dot(along, along) > 0 && !Here.IsEmpty() && Dot(before, before) > 0 &&
        Dot(after, after) > 0) {
      const auto fold = [&](const Vec3d& v) {
        return Dot(v, along) * along - Dot(v, before) * after;
      };
      Target = Position + fold(Target - Position);
      Unfolding = MakeVec<3>([&](int a) { return fold(Unfolding[a]); });
    }
  }

  const CellLocator& Locator;
  Cell& Here;
  Vec3d Target;
  double Length;
  LocationStatus Status = LocationStatus::Outside;
  bool End = false;
};

} // namespace cudaflow
