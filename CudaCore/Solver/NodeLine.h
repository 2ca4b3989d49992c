#pragma once

#include "Mesh/Grid.h"

namespace cudaflow {

/// The nodes along one axis: its points or its cells' centres, less any repeated end.
struct NodeLine {
  NodeLine(const Axis& axis, Association association)
      : Source(axis), OnCells(association == Association::Cells), Periodic(axis.IsPeriodic()) {
    const bool repeats = axis.Ends == Boundary::PeriodicWithRepeatedEnd;
    Count = Max(1, axis.Points - (OnCells || repeats ? 1 : 0));
  }

  /// The coordinate of the first node.
  double Start() const {
    return OnCells && !Source.IsFlat() ? (Source.Start + Source.Coordinate(1)) / 2 : Source.Start;
  }

  /// The signed distance from node `i` to the one after it, across the seam if need be.
  double Gap(int i) const {
    return OnCells ? (CellWidth(i) + CellWidth((i + 1) % Count)) / 2 : CellWidth(i);
  }

  /// Signed.
  double CellWidth(int cell) const {
    return Source.Type == Axis::Kind::Uniform
               ? Source.Spacing
               : Source.Coordinate(cell + 1) - Source.Coordinate(cell);
  }

  const Axis& Source;
  bool OnCells;
  bool Periodic;
  int Count;
};

} // namespace cudaflow
