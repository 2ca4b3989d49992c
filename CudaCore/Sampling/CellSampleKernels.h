#pragma once

#include "Field/CellField.h"
#include "Sampling/Positions.h"

namespace cudaflow {

/// Locates runs of positions. A hint finds each from the one before, or else from a cell that the
/// tree has near it. Only where that fails is there a full search.
struct LocateRuns {
  static constexpr bool LongRunning = true;

  CUDAFLOW_HOST_DEVICE void operator()(Index run) const {
    const Index end = Min(Count, (run + 1) * RunLength);
    int cell = -1;
    CUDAFLOW_NO_UNROLL
    for (Index i = run * RunLength; (i = FollowHint(i, end, cell)) < end; ++i) {
      const CellLocation found = CellLocator{Space, Later}.Locate(
          Points[i], Outside, Points.Cells != nullptr ? Points.Cells[i] : cell);
      Found[i] = found;
      cell = found.Cell;
    }
  }

  /// Returns the first position that it does not find. `cell` is that of the one before.
  CUDAFLOW_HOST_DEVICE Index FollowHint(Index i, Index end, int& cell) const {
    CellHint<> hint;
    CUDAFLOW_NO_UNROLL
    for (const bool isGiven = Points.Cells != nullptr; i < end; ++i) {
      const Vec3d position = Points[i];
      CellPlace place;
      CUDAFLOW_NO_UNROLL
      for (int round = 0; round < 2 && !place.IsKnown(); ++round) {
        const int start = round > 0 ? Space.Tree.CellNear(position, Later)
                          : isGiven ? Points.Cells[i]
                                    : cell;
        place = hint.Approach(Space, start, position, Later);
      }
      if (!place.IsKnown() || !(isGiven || Owns(hint, place))) {
        break;
      }
      cell = hint.Id;
      Found[i] = {hint.Within(place), cell, LocationStatus::Inside};
    }
    return i;
  }

  ExplicitMeshView Space;
  double Later;
  Tolerance Outside;
  Positions Points;
  Index Count;
  int RunLength;
  CellLocation* Found;
};

/// Moves positions that were found beside a cell onto it.
struct SnapToCells {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Vec3d position = Points[i];
    if (Found[i].Cell >= 0) {
      const Cell cell(Space, Found[i].Cell, Later);
      position = cell.Holds(cell.Locate(position)) ? position
                                                   : cell.Position(DistanceTo(cell, position).R);
    }
    Snapped[i] = position;
  }

  ExplicitMeshView Space;
  double Later;
  Positions Points;
  const CellLocation* Found;
  Vec3d* Snapped;
};

/// Does for an explicit mesh what SampleField does.
struct SampleCellField {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const CellLocation where = Found[i];
    const bool hasData = where.Status == LocationStatus::Inside;
    if (Valid != nullptr) {
      Valid[i] = hasData ? 1 : 0;
    }
    const int tuple = !hasData                        ? -1
                      : Data.At == Association::Cells ? where.Cell
                      : TakesNearest                  ? NearestPoint(where)
                                                      : -1;
    // Large ids would not survive the way through a double.
    const bool copiesBits =
        tuple >= 0 && (Values.Type == ScalarType::Int64 || Values.Type == ScalarType::UInt64);
    CUDAFLOW_NO_UNROLL
    for (int first = 0; first < Data.Components; first += 3) {
      const Vec3d fill{Fill, Fill, Fill};
      const Vec3d value = !hasData     ? fill
                          : tuple >= 0 ? Data.Load(tuple, first)
                                       : Data.Value(Space, where, first);
      const Index target = i * Data.Components + first;
      const int count = Min(3, Data.Components - first);
      CUDAFLOW_UNROLL
      for (int c = 0; c < 3; ++c) {
        if (c < count && copiesBits) {
          Values.As<std::int64_t>()[target + c] =
              Data.Values.As<std::int64_t>()[Index{tuple} * Data.Components + first + c];
        } else if (c < count) {
          Values.Store<1>(target + c, {value[c]});
        }
      }
      if (Gradients.Data != nullptr) {
        const Mat3d slopes = !hasData     ? Mat3d{fill, fill, fill}
                             : tuple >= 0 ? Mat3d{}
                                          : Transpose(Data.Gradient(Space, where, first));
        CUDAFLOW_NO_UNROLL
        for (int c = 0; c < count; ++c) {
          Gradients.Store(3 * (target + c), slopes[c]);
        }
      }
    }
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE int NearestPoint(CellLocation where) const {
    const Cell cell(Space, where.Cell, 0);
    ClosestPoint closest{cell.Position(where.R)};
    int nearest = cell.Points.Any();
    cell.Points.ForEach([&](int id) {
      const double before = closest.SquaredDistance;
      closest.Offer(cell.Point(id));
      nearest = closest.SquaredDistance < before ? id : nearest;
    });
    return nearest;
  }

  ExplicitMeshView Space;
  const CellLocation* Found;
  CellField Data;
  bool TakesNearest;
  double Fill;
  AnyOutput Values;
  AnyOutput Gradients;
  std::int8_t* Valid;
};

} // namespace cudaflow
