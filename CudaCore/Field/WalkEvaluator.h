#pragma once

#include "Field/CellFlow.h"
#include "Mesh/CellWalk.h"

namespace cudaflow {

/// Evaluates a CellFlow anywhere. Each position is reached by a CellWalk from the step's start.
template <int Slices>
struct WalkEvaluator : CellFlow<Slices> {
  using CellFlow<Slices>::Later;

  struct Cache {
    CellSample Last;
    CellSample Start;
  };

  CUDAFLOW_HOST_DEVICE void StartAt(Cache& cache, int cell, const Vec3d& position,
                                    double time = 0) const {
    if (cache.Start.Cell < 0 || position != cache.Start.Position || Slices > 1) {
      cache.Start = Find(cell, position, time);
    }
    cache.Last = cache.Start;
  }

  /// On a surface the velocity is turned into the plane of the step's first cell.
  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3d& position, double time,
                                               Vec3d& velocity) const {
    cache.Last = Walk(cache.Start, position, time, false);
    return cache.Last.GetVelocity(this->Clamps, velocity);
  }

  /// On a surface, or beyond a wall, Last has another position.
  CUDAFLOW_HOST_DEVICE void EndAt(Cache& cache, const Vec3d& position, double time = 0) const {
    cache.Last = Walk(cache.Start, position, time, true);
  }

  CUDAFLOW_HOST_DEVICE double CellsAlong(const Cache& cache, const Vec3d& vector) const {
    const CellSample& last = cache.Last;
    return this->CellsFrom(Cell(this->Spaces[0], last.Cell, 0).SquaredRate(last.R, vector),
                           last.SquaredLength);
  }

private:
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d VelocityIn(int cell, Vec3d r, Vec3d position,
                                                           double time) const {
    const Vec3d earlier =
        this->Vectors[0].Value(this->Spaces[0], {r, cell}, 0, this->MovedBy(time));
    if (this->IsSteady()) {
      return earlier;
    }
    const ExplicitMeshView& mesh = this->Spaces[Later];
    const CellField& field = this->Vectors[Later];
    Vec3d later = earlier; // where only the earlier mesh reaches, as in VTK
    if (this->KeepsCells && !mesh.Hides(cell, mesh.Cells.PointsOf(cell))) {
      later = field.Value(this->Spaces[0], {r, cell}, 0, this->MovedBy(time));
    } else if (const CellLocation found = CellLocator{mesh}.Locate(position, {0, WidestGap});
               found.Cell >= 0) {
      later = found.Status == LocationStatus::Inside ? field.Value(mesh, found, 0, 0)
                                                     : Vec3d{NaN, NaN, NaN};
    }
    return Lerp(earlier, later, this->Blend.WeightAt(time));
  }

  /// Takes a cell to be the position's own, though that may lie in a gap beside it. `r` has its
  /// coordinates, or NaN.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE CellSample SampleIn(const Cell& cell, Vec3d r,
                                                              const Vec3d& position, double time,
                                                              LocationStatus status) const {
    if (std::isnan(r[0])) {
      const CellPlace place = cell.Locate(position);
      r = cell.IsNear(place) ? cell.Within(place) : DistanceTo(cell, position).R;
    }
    const Vec3d velocity = cell.IsEmpty() ? Vec3d{NaN, NaN, NaN}
                                          : cell.Tangential(VelocityIn(cell.Id, r, position, time));
    return {position, velocity, r, cell.SquaredLength, 1, cell.Id, status};
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE CellSample Find(int hint, Vec3d position,
                                                          double time) const {
    const CellLocator locator{this->Spaces[0], this->MovedBy(time)};
    Cell cell(locator.Mesh, Clamp(hint, 0, locator.Mesh.Cells.Count - 1), locator.Later);
    const CellPlace place = cell.Locate(position);
    if (!cell.NeedsSearch && cell.IsNear(place)) {
      return SampleIn(cell, cell.Within(place), position, time, LocationStatus::Inside);
    }
    const CellLocation found = locator.Locate(position, {0, WidestGap});
    if (found.Cell < 0) {
      return {};
    }
    cell.Load(locator.Mesh, found.Cell, locator.Later);
    return SampleIn(cell, {NaN}, position, time, found.Status);
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE CellSample Walk(const CellSample& start, Vec3d to,
                                                          double time, bool isEnd) const {
    const CellLocator locator{this->Spaces[0], this->MovedBy(time)};
    Cell cell(locator.Mesh, start.Cell, locator.Later);
    CellWalk walk(locator, cell, this->Moves() ? cell.Position(start.R) : start.Position, to);
    const LocationStatus status = walk.Run();
    CellSample sample = SampleIn(cell, walk.R, walk.Position, time, status);
    sample.Share = walk.Share();
    if (cell.IsFlat() && !isEnd) {
      sample.Velocity = Apply(walk.Unfolding, sample.Velocity);
    }
    return sample;
  }
};

} // namespace cudaflow
