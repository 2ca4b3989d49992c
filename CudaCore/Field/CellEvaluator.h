#pragma once

#include "Field/CellField.h"
#include "Field/TimeBlend.h"
#include "Mesh/CellWalk.h"

namespace cudaflow {

/// The velocity in an explicit mesh, steady or between two slices in time. It also knows the walls:
/// a step starts with StartAt, and every position that it then asks for is reached from there
/// without leaving the mesh.
struct CellEvaluator {
  using Real = double;
  static constexpr bool MayJump = true;

  struct Cache {
    // The last position that was asked for, and where that has led.
    Vec3d Asked{NaN, 0, 0};
    Vec3d Position;
    Vec3d R;
    Cell Here;
    LocationStatus Status = LocationStatus::Outside;
    bool IsFolded = false;
    int ValuesOf = -1;
    int StartCell = -1;
    /// If the mesh moves, in the start cell's coordinates.
    Vec3d Start;
    /// At the corners of cell ValuesOf, in each slice.
    Vec<Vec3d, 8> Values[2];
    /// Of the way there, if that ends on a wall.
    double Share;
    Mat3d Unfolding;
    Cell InLaterMesh;
  };

  /// `cell` may be any number. Returns whether the position is in the mesh. What follows depends on
  /// the arguments alone, so a line is the same wherever a launch has paused it.
  CUDAFLOW_HOST_DEVICE bool StartAt(Cache& cache, int cell, const Vec3d& position,
                                    double time = 0) const {
    if (cell != cache.Here.Id || position != cache.Asked || MovedBy(time) != cache.Here.Later) {
      Find(cache, cell, position, MovedBy(time));
    }
    cache.StartCell = cache.Here.Id;
    cache.Start = Space.Moves() ? cache.R : position;
    return cache.Here.Id >= 0;
  }

  /// The share of the way to a position that is in the mesh, or infinity for all of it.
  CUDAFLOW_HOST_DEVICE double Reach(Cache& cache, const Vec3d& position, double time = 0) const {
    MoveTo(cache, position, MovedBy(time));
    return cache.Status == LocationStatus::Outside ? cache.Share : Infinity;
  }

  /// Returns where a step to this position ends: on a surface, or with Clamps on a wall.
  CUDAFLOW_HOST_DEVICE Vec3d EndAt(Cache& cache, const Vec3d& position, double time = 0) const {
    MoveTo(cache, position, MovedBy(time));
    if (cache.Status == LocationStatus::Outside && Clamps) {
      cache.Status = LocationStatus::Inside;
    }
    cache.IsFolded = false;
    return cache.Asked = cache.Position;
  }

  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3d& position,
                                               Vec3d& velocity) const {
    return Evaluate(cache, position, 0, velocity);
  }

  /// On a surface the velocity lies in the plane of the step's first cell.
  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3d& position, double time,
                                               Vec3d& velocity) const {
    MoveTo(cache, position, MovedBy(time));
    if (cache.Status == LocationStatus::Missing ||
        (cache.Status == LocationStatus::Outside && (!Clamps || cache.Here.Id < 0))) {
      return cache.Status;
    }
    velocity = VelocityAt(cache, time);
    return IsFinite(velocity) ? LocationStatus::Inside : LocationStatus::Missing;
  }

  CUDAFLOW_HOST_DEVICE double CellLength(const Cache& cache) const { return cache.Here.Length(); }

  /// The cells that a vector crosses.
  CUDAFLOW_HOST_DEVICE double CellsAlong(const Cache& cache, const Vec3d& vector) const {
    const double cells = std::sqrt(cache.Here.SquaredRate(cache.R, vector));
    return Clamp(cells * CellLength(cache), 1e-3 * Norm(vector), 1e9 * Norm(vector)) /
           CellLength(cache);
  }

  CUDAFLOW_HOST_DEVICE void Prefetch(const Cache& /*cache*/, const Vec3d& /*position*/) const {}

  ExplicitMeshView Space;
  /// The later slice's mesh, and whether that has the same cells.
  ExplicitMeshView LaterSpace;
  bool KeepsCells;
  CellField Vectors[2];
  TimeBlend Blend;
  /// Whether a position beyond a wall has the velocity on the wall.
  bool Clamps;

private:
  CUDAFLOW_HOST_DEVICE double MovedBy(double time) const {
    return Space.Moves() ? Blend.WeightAt(time) : 0;
  }

  /// Takes the cache's cell to be the position's own, though that may lie in a gap beside it.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE static void Settle(Cache& cache, const Vec3d& position) {
    const CellPlace place = cache.Here.Locate(position);
    cache.R =
        cache.Here.IsNear(place) ? cache.Here.Within(place) : DistanceTo(cache.Here, position).R;
    cache.Position = position;
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void Find(Cache& cache, int cell, Vec3d position,
                                                    double later) const {
    Cell& here = cache.Here;
    here.Load(Space, Clamp(cell, 0, Space.Cells.Count - 1), later);
    cache.Asked = position;
    cache.Status = LocationStatus::Inside;
    cache.IsFolded = false;
    if (here.NeedsSearch || !here.IsNear(here.Locate(position))) {
      const CellLocation found = CellLocator{Space, later}.Locate(position, {0, WidestGap}, here);
      cache.Status = found.Status;
      if (found.Cell < 0) {
        here.Id = -1;
        return;
      }
      here.Load(Space, found.Cell, later);
    }
    Settle(cache, position);
  }

  /// A few hops over the nearest face nearly always reach a position, and cannot get round a wall.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void MoveTo(Cache& cache, Vec3d position,
                                                      double later) const {
    constexpr int mostHops = 5;
    Cell& here = cache.Here;
    if (position == cache.Asked && later == here.Later) {
      return;
    }
    cache.Asked = position;
    cache.IsFolded = false;
    CUDAFLOW_NO_UNROLL
    for (int hop = 0, next = here.Id; hop < mostHops && next >= 0; ++hop) {
      if (next != here.Id || later != here.Later) {
        here.Load(Space, next, later);
      }
      if (here.NeedsSearch) {
        break;
      }
      const CellPlace place = here.Locate(position);
      if (here.Holds(place)) {
        cache.R = here.Within(place);
        cache.Position = position;
        cache.Status = LocationStatus::Inside;
        return;
      }
      next = place.IsInside() ? -1 : here.Neighbour(place.Face);
    }
    WalkFromStart(cache, later);
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void WalkFromStart(Cache& cache, double later) const {
    cache.Here.Load(Space, cache.StartCell, later);
    const CellLocator locator{Space, later};
    CellWalk walk(locator, cache.Here,
                  Space.Moves() ? cache.Here.Position(cache.Start) : cache.Start, cache.Asked);
    cache.Status = walk.Run();
    cache.Share = walk.Share();
    cache.IsFolded = Space.Cells.IsSurface;
    cache.Unfolding = walk.Unfolding;
    Settle(cache, walk.Position);
  }

  CUDAFLOW_HOST_DEVICE Vec3d InSlice(const Cache& cache, int slice) const {
    const Cell& here = cache.Here;
    if (!IsCached(here)) {
      return Vectors[slice].Value(Space, {cache.R, here.Id}, 0, here.Later);
    }
    const ReferenceCell reference = here.Reference();
    return BlendCorners<3>(reference.Weights(cache.R), reference.CornerCount(),
                           [&](int k) { return cache.Values[slice][k]; });
  }

  CUDAFLOW_HOST_DEVICE bool IsCached(const Cell& cell) const {
    return Vectors[0].At == Association::Points && cell.Points.Shape <= CellShape::Hexahedron;
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void Fetch(Cache& cache) const {
    const CellPoints points = cache.Here.Points;
    CUDAFLOW_NO_UNROLL
    for (int slice = 0; slice < (Blend.IsSteady() || !KeepsCells ? 1 : 2); ++slice) {
      const CellField field{Vectors[slice].Values, 3};
      cache.Values[slice] =
          MakeVec<8>([&](int k) { return k < points.Count ? field.Load(points[k], 0) : Vec3d{}; });
    }
    cache.ValuesOf = cache.Here.Id;
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d VelocityAt(Cache& cache, double time) const {
    const Cell& here = cache.Here;
    if (cache.ValuesOf != here.Id && IsCached(here)) {
      Fetch(cache);
    }
    Vec3d velocity = InSlice(cache, 0);
    if (!Blend.IsSteady()) {
      const bool isInSameCell = KeepsCells && !LaterSpace.Hides(here.Id, here.Points);
      velocity = Lerp(velocity, isInSameCell ? InSlice(cache, 1) : InLaterMesh(cache, velocity),
                      Blend.WeightAt(time));
    }
    if (here.IsFlat()) {
      velocity = velocity - Dot(velocity, here.Normal()) * here.Normal();
    }
    return cache.IsFolded ? Apply(cache.Unfolding, velocity) : velocity;
  }

  /// Where only the earlier mesh reaches, its velocity lasts, as in VTK.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d InLaterMesh(Cache& cache, Vec3d earlier) const {
    const CellLocation found =
        CellLocator{LaterSpace}.Locate(cache.Position, {0, 1e-3}, cache.InLaterMesh);
    if (found.Status == LocationStatus::Inside) {
      return Vectors[1].Value(LaterSpace, found);
    }
    return found.Status == LocationStatus::Outside ? earlier : Vec3d{NaN, NaN, NaN};
  }
};

} // namespace cudaflow
