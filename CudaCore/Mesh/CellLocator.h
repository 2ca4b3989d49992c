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
/// one that is hidden, then one that Owns it, and then the first, however the position was reached.
struct CellLocator {
  /// The cell that has a position, or else the closest within the tolerance. Any `hint` is tried
  /// first.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE CellLocation Locate(Vec3d position, Tolerance tolerance,
                                                              int hint = -1) const {
    if (!IsFinite(position)) {
      return {};
    }
    Cell held;
    if (hint >= 0) {
      held.Load(Mesh, hint, Later);
      const CellPlace place =
          held.Bounds.Meets({position, position}) ? held.Locate(position) : CellPlace{};
      if (IsOnlyHolder(held, place)) {
        return {held.Within(place), hint, LocationStatus::Inside};
      }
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
    const Vec3<float> local = Mesh.Tree.Local(position, Later);
    const auto passes = [&](const CellTree::Node& node) {
      return node.Meets(local, local) && node.FirstCell < bound;
    };
    CellTree::Traversal cells(Mesh.Tree, Later);
    for (int id = 0; (id = cells.Next(passes)) >= 0;) {
      if (id >= bound || IsFarFrom(id, position)) {
        continue;
      }
      held.Load(Mesh, id, Later);
      const CellPlace place = held.Locate(position);
      if (IsOnlyHolder(held, place)) {
        return {held.Within(place), id, LocationStatus::Inside};
      }
      if (held.Holds(place) &&
          (found.Status != LocationStatus::Inside || (!held.IsHidden && id < found.Cell))) {
        found = {held.Within(place), id,
                 held.IsHidden ? LocationStatus::Missing : LocationStatus::Inside};
        bound = held.IsHidden || place.Margin <= CellPlace::Slack ? bound : id;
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
      const auto isNear = [&](const Box& box) {
        return !box.IsEmpty() && box.SquaredDistanceTo(position) <= Min(best, allowed(box));
      };
      const auto passes = [&](const CellTree::Node& node) {
        return isNear(Mesh.Tree.BoxOf(node, Later));
      };
      CellTree::Traversal cells(Mesh.Tree, Later);
      for (int id = 0; (id = cells.Next(passes)) >= 0;) {
        held.Load(Mesh, id, Later);
        if (id != except && !held.IsHidden && isNear(held.Bounds)) {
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

  /// By its box, which is all that most cells of a search need.
  CUDAFLOW_HOST_DEVICE bool IsFarFrom(int cell, const Vec3d& position) const {
    const CellPoints points = Mesh.Cells.PointsOf(cell);
    Box box;
    if (points.IsLinear()) {
      const Vec<Vec3d, 8> corners = Mesh.CornersOf(points, Later);
      CUDAFLOW_UNROLL
      for (int k = 0; k < 8; ++k) {
        if (k < 4 || points.Count > 4) {
          box.Merge({corners[k], corners[k]});
        }
      }
    } else {
      box = Cell(Mesh, cell, Later).Bounds;
    }
    return box.IsEmpty() || box.SquaredDistanceTo(position) > Square(1e-6) * box.SquaredDiagonal();
  }

  CUDAFLOW_HOST_DEVICE static bool IsOnlyHolder(const Cell& cell, const CellPlace& place) {
    return !cell.NeedsSearch && cell.Holds(place) && Owns(cell, place);
  }

  const ExplicitMeshView& Mesh;
  /// The share of the way to the mesh's later points.
  double Later = 0;
};

} // namespace cudaflow
