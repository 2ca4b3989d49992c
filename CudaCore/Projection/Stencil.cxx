#include "Projection/Stencil.h"

#include "Base/Error.h"

namespace cudaflow {
namespace {

/// The nodes along one axis.
struct NodeLine {
  NodeLine(const Axis& axis, Centring centring)
      : Source(axis), OnCells(centring == Centring::Cells), Periodic(axis.IsPeriodic()) {
    const bool repeats = axis.Ends == Boundary::PeriodicWithRepeatedEnd;
    Count = Max(1, axis.Points - (OnCells || repeats ? 1 : 0));
  }

  /// The signed distance from node `i` to the one after it, across the seam if need be.
  double Gap(int i) const {
    if (Source.Spread == Axis::Kind::Even) {
      return Source.Spacing;
    }
    const auto cell = [&](int c) { return Source.Coordinate(c + 1) - Source.Coordinate(c); };
    return OnCells ? (cell(i) + cell((i + 1) % Count)) / 2 : cell(i);
  }

  /// The node that shares a velocity with `i`, and the point that holds that velocity. Without
  /// periodicity the even nodes lead up, the odd ones back down, and each face joins the two.
  std::pair<int, int> NextAndVia(int i) const {
    if (Periodic) {
      return {(i + 2) % Count, (i + 1) % Count};
    }
    if (i % 2 == 1) {
      return i == 1 ? std::pair(0, 0) : std::pair(i - 2, i - 1);
    }
    const int last = Count - 1;
    if (i + 2 <= last) {
      return {i + 2, i + 1};
    }
    return {i == last ? Max(0, last - 1) : last, last};
  }

  Tap TapAt(int i, double unit) const {
    if (Count == 1 || (Periodic && Count == 2)) {
      return {0, 1, i, i, -1, -1, false}; // nothing varies along this axis, as the stencil sees it
    }
    const bool first = !Periodic && i == 0;
    const bool last = !Periodic && i == Count - 1;
    const int lo = first ? i : (i + Count - 1) % Count;
    const int hi = last ? i : (i + 1) % Count;
    const double length = (first ? 0 : Gap(lo)) + (last ? 0 : Gap(i));
    return {unit / length,
            length / (2 * Source.Spacing),
            lo,
            hi,
            NextAndVia(i).second,
            -1,
            (first || last) && Source.Ends == Boundary::Wall};
  }

  const Axis& Source;
  bool OnCells;
  bool Periodic;
  int Count;
};

} // namespace

Stencil::Stencil(const Grid& grid, Centring centring)
    : ShortestSide(grid.Dimension() > 0 ? grid.SmallestCellSide() : 1) {
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.Axes[a];
    if (axis.Points > 1 && axis.IsFlat()) {
      throw Error("The image has ", axis.Points, " points along ", "XYZ"[a],
                  " but a spacing of 0. Resample it with 1 point along that axis.");
    }
    const NodeLine line(axis, centring);
    Size[a] = line.Count;
    Periodic[a] = line.Periodic ? 1 : 0;
    std::vector<Tap>& taps = Taps[a];
    std::vector<int> next(line.Count);
    for (int i = 0; i < line.Count; ++i) {
      taps.push_back(line.TapAt(i, ShortestSide));
      next[i] = line.NextAndVia(i).first;
    }
    Matrix.Axes[a] = LinkedAxis::FromNext(next, std::abs(axis.Spacing));

    const auto weightVia = [&](int via) {
      return via < 0 ? 0 : taps[via].Width * Square(taps[via].InverseLength);
    };
    for (int i = 0; i < line.Count; ++i) {
      taps[i].PreviousVia = taps[Matrix.Axes[a].Links[i].Previous].NextVia;
      Matrix.Weights[a].push_back(
          {weightVia(taps[i].NextVia), weightVia(taps[i].PreviousVia), taps[i].Width});
    }
  }
}

} // namespace cudaflow
