#include "Solver/Stencil.h"

#include "Base/Error.h"
#include "Solver/NodeLine.h"

namespace cudaflow {
namespace {

/// The node that shares a velocity with `i`, and the point that holds that velocity. Without
/// periodicity the even nodes lead up, the odd ones back down, and each face joins the two.
std::pair<int, int> NextAndVia(const NodeLine& line, int i) {
  if (line.Periodic) {
    return {(i + 2) % line.Count, (i + 1) % line.Count};
  }
  if (i % 2 == 1) {
    return i == 1 ? std::pair(0, 0) : std::pair(i - 2, i - 1);
  }
  const int last = line.Count - 1;
  if (i + 2 <= last) {
    return {i + 2, i + 1};
  }
  return {i == last ? Max(0, last - 1) : last, last};
}

Tap TapAt(const NodeLine& line, int i, double unit) {
  if (line.Count == 1 || (line.Periodic && line.Count == 2)) {
    return {0, 1, i, i, -1, -1, false}; // nothing varies along this axis, as the stencil sees it
  }
  const bool first = !line.Periodic && i == 0;
  const bool last = !line.Periodic && i == line.Count - 1;
  const int lo = first ? i : (i + line.Count - 1) % line.Count;
  const int hi = last ? i : (i + 1) % line.Count;
  const double length = (first ? 0 : line.Gap(lo)) + (last ? 0 : line.Gap(i));
  return {unit / length,
          length / (2 * line.Source.Spacing),
          lo,
          hi,
          NextAndVia(line, i).second,
          -1,
          (first || last) && line.Source.Ends == Boundary::Wall};
}

} // namespace

Stencil::Stencil(const Grid& grid, Association association)
    : ShortestSide(grid.Dimension() > 0 ? grid.SmallestCellSide() : 1) {
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.Axes[a];
    if (axis.Points > 1 && axis.IsFlat()) {
      throw Error("The image has ", axis.Points, " points along ", "XYZ"[a],
                  " but a spacing of 0. Resample it with 1 point along that axis.");
    }
    const NodeLine line(axis, association);
    Size[a] = line.Count;
    Periodic[a] = line.Periodic ? 1 : 0;
    std::vector<Tap>& taps = Taps[a];
    std::vector<int> next(line.Count);
    for (int i = 0; i < line.Count; ++i) {
      taps.push_back(TapAt(line, i, ShortestSide));
      taps[i].Flips = !line.Periodic && i % 2 == 1;
      next[i] = NextAndVia(line, i).first;
    }
    Matrix.Axes[a] = LinkedAxis::FromNext(next, std::abs(axis.Spacing), 2);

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

Subdomain Stencil::ShareIn(const Communicator& comm, bool wraps, int reach) const {
  return {comm, CutAmong(Size, comm.Size()), [&](int a, int node) {
            std::vector<int> beside;
            for (int other = node - reach; other <= node + reach; ++other) {
              beside.push_back(wraps || Periodic[a] != 0 ? (other + reach * Size[a]) % Size[a]
                                                         : Clamp(other, 0, Size[a] - 1));
            }
            return beside;
          }};
}

std::vector<Tap> Stencil::TapsIn(const Subdomain& share, int axis) const {
  return share.Select(axis, Taps[axis], [](Tap& tap, const auto& toSlot) {
    for (int* node : {&tap.Lo, &tap.Hi, &tap.NextVia, &tap.PreviousVia}) {
      toSlot(*node);
    }
  });
}

} // namespace cudaflow
