#pragma once

#include "Base/Vec.h"

#include <array>
#include <vector>

namespace cudaflow {

/// Indices from Low up to, but not including, High.
struct IndexBox {
  Vec3i Size() const {
    return MakeVec<3>([&](int a) { return Max(0, High[a] - Low[a]); });
  }
  bool IsEmpty() const { return Volume(Size()) == 0; }
  bool operator==(const IndexBox& other) const { return Low == other.Low && High == other.High; }

  /// The smallest box round both, as a reduction.
  void Merge(const IndexBox& other) {
    const bool wasEmpty = IsEmpty();
    for (int a = 0; a < 3 && !other.IsEmpty(); ++a) {
      Low[a] = wasEmpty ? other.Low[a] : Min(Low[a], other.Low[a]);
      High[a] = wasEmpty ? other.High[a] : Max(High[a], other.High[a]);
    }
  }

  Vec3i Low{};
  Vec3i High{};
};

inline IndexBox Overlap(const IndexBox& a, const IndexBox& b) {
  return {MakeVec<3>([&](int i) { return Max(a.Low[i], b.Low[i]); }),
          MakeVec<3>([&](int i) { return Min(a.High[i], b.High[i]); })};
}

/// Says which nodes of a grid an array on some rank has, and where. Nodes are points or cells.
struct ArrayExtent {
  /// Neighbouring nodes along an axis, in neighbouring slots of the array.
  struct Run {
    int Slot;
    int Node;
    int Count;
  };

  /// An array over one box, of which only the nodes in another take part.
  static ArrayExtent Over(const IndexBox& held, const IndexBox& used, int rank) {
    ArrayExtent extent{held.Size(), {}, rank};
    for (int a = 0; a < 3; ++a) {
      extent.Runs[a] = {{used.Low[a] - held.Low[a], used.Low[a], used.Size()[a]}};
    }
    return extent;
  }

  /// From the node in each slot along each axis. A negative one takes no part.
  static ArrayExtent Listing(const std::array<std::vector<int>, 3>& nodes, int rank) {
    ArrayExtent extent{
        MakeVec<3>([&](int a) { return static_cast<int>(nodes[a].size()); }), {}, rank};
    for (int a = 0; a < 3; ++a) {
      for (int slot = 0; slot < extent.Size[a]; ++slot) {
        const int node = nodes[a][slot];
        if (node > 0 && slot > 0 && nodes[a][slot - 1] == node - 1) {
          ++extent.Runs[a].back().Count;
        } else if (node >= 0) {
          extent.Runs[a].push_back({slot, node, 1});
        }
      }
    }
    return extent;
  }

  Vec3i Size{};
  std::array<std::vector<Run>, 3> Runs;
  int Rank = 0;
};

} // namespace cudaflow
