#pragma once

#include "Mesh/CellBoundary.h"
#include "Mesh/LocationStatus.h"

namespace cudaflow {

/// Where a position lies in an explicit mesh. It fills one memory sector.
struct alignas(16) CellLocation {
  /// As in a CellPlace.
  Vec3d R{};
  int Cell = -1;
  LocationStatus Status = LocationStatus::Outside;
};

/// Searches an explicit mesh. Where several cells have a position, one that has data goes before
/// one that is hidden, and then the first wins, however the position was reached.
struct CellLocator {
  /// The cell that has a position, or else the closest within the tolerance. `held` is any cell, or
  /// none. The search starts there, and leaves the last one that it has tried.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE CellLocation Locate(const Vec3d& position,
                                                              const Tolerance& tolerance,
                                                              Cell& held) const {
    constexpr int mostHops = 6;
    if (!IsFinite(position)) {
      return {};
    }
    CUDAFLOW_NO_UNROLL
    for (int hop = 0; hop < mostHops && held.Id >= 0 &&
                      held.Bounds.SquaredDistanceTo(position) < held.Bounds.SquaredDiagonal();
         ++hop) {
      const CellPlace place = held.Locate(position);
      if (IsOnlyHolder(held, place)) {
        return {held.Within(place), held.Id, LocationStatus::Inside};
      }
      const int next = place.IsInside() ? -1 : held.Neighbour(place.Face);
      if (next < 0) {
        break;
      }
      held.Load(Mesh, next, Later);
    }
    const CellLocation found = FindCell(position, held);
    if (found.Status == LocationStatus::Inside) {
      return found;
    }
    CellLocation close = FindClosest(position, tolerance, held);
    if (close.Cell >= 0 &&
        tolerance.Distance == 0) { // so that a linear field is exact in a gap too
      held.Load(Mesh, close.Cell, Later);
      const CellPlace place = held.Locate(position);
      close.R = held.IsNear(place) ? held.Within(place) : close.R;
    }
    return close.Cell >= 0 ? close : found;
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE CellLocation FindCell(const Vec3d& position,
                                                                Cell& held) const {
    CellLocation found;
    int bound = Mesh.Cells.Count;
    const auto passes = [&](const Box& box, int first) {
      return first < bound && box.Meets({position, position});
    };
    CellTree::Traversal cells(Mesh.Tree, Later);
    for (int id = 0; (id = cells.Next(passes)) >= 0;) {
      if (id >= bound) {
        continue;
      }
      held.Load(Mesh, id, Later);
      if (!(held.Bounds.SquaredDistanceTo(position) <=
            Square(1e-6) * held.Bounds.SquaredDiagonal())) {
        continue;
      }
      const CellPlace place = held.Locate(position);
      if (held.Holds(place) && !(held.IsHidden && found.Status == LocationStatus::Inside)) {
        found = {held.Within(place), id,
                 held.IsHidden ? LocationStatus::Missing : LocationStatus::Inside};
        bound = held.IsHidden ? bound : id;
        if (IsOnlyHolder(held, place)) {
          break;
        }
      }
    }
    return found;
  }

  /// Among the cells that have data, but for one.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE CellLocation FindClosest(const Vec3d& position,
                                                                   const Tolerance& tolerance,
                                                                   Cell& held,
                                                                   int except = -1) const {
    const auto allowed = [&](const Box& box) {
      return Max(Square(tolerance.Distance), Square(tolerance.Cells) * box.SquaredDiagonal());
    };
    const Box all = Mesh.Tree.Bounds(Later);
    const double gap = all.SquaredDistanceTo(position);
    const double most = Min(allowed(all), 4 * (gap + all.SquaredDiagonal()));
    CellLocation found;
    // A wide search is made in growing spheres, or it would visit much of the mesh.
    double limit = tolerance.Distance > 0 ? gap + 1e-6 * all.SquaredDiagonal() : most;
    for (bool goesOn = gap <= most && most < Infinity; goesOn; limit *= 4) {
      double best = limit;
      const auto passes = [&](const Box& box, int /*first*/) {
        return !box.IsEmpty() && box.SquaredDistanceTo(position) <= Min(best, allowed(box));
      };
      CellTree::Traversal cells(Mesh.Tree, Later);
      for (int id = 0; (id = cells.Next(passes)) >= 0;) {
        held.Load(Mesh, id, Later);
        if (id != except && !held.IsHidden && passes(held.Bounds, id)) {
          const CellDistance distance = DistanceTo(held, position);
          if (distance.Squared <= allowed(held.Bounds) &&
              (distance.Squared < best ||
               (distance.Squared == best && (found.Cell < 0 || id < found.Cell)))) {
            best = distance.Squared;
            found = {distance.R, id, LocationStatus::Inside};
          }
        }
      }
      goesOn = found.Cell < 0 && limit > 0 && limit < most;
    }
    return found;
  }

  CUDAFLOW_HOST_DEVICE static bool IsOnlyHolder(const Cell& cell, const CellPlace& place) {
    return place.Margin > CellPlace::Slack && cell.Holds(place) && !cell.NeedsSearch;
  }

  const ExplicitMeshView& Mesh;
  /// The share of the way to the mesh's later points.
  double Later = 0;
};

} // namespace cudaflow
