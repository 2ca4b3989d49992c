#pragma once

#include "Partition/Redistribution.h"

#include <functional>

namespace cudaflow {

/// Along each axis, where one rank's nodes end and the next one's begin, from 0 to the number of
/// nodes. Ranks are numbered along x first, and any beyond the last box have no nodes.
using Cuts = std::array<std::vector<int>, 3>;

/// Boxes as near to cubes as can be. Cuts lie on multiples of 4, and of more on a large grid, so
/// that a coarse node's children are on one rank for several levels.
Cuts CutAmong(const Vec3i& size, int ranks);

/// The nodes of a level of the solver that one rank has. Along each axis its own come first, and
/// then its halo. Kernels find neighbours through tables, and so need not know.
class Subdomain {
public:
  /// The nodes that kernels read along an axis, to work on one.
  using Neighbours = std::function<std::vector<int>(int axis, int node)>;

  /// All nodes, with no other rank.
  explicit Subdomain(const Vec3i& size);
  Subdomain(const Communicator& comm, const Cuts& cuts, const Neighbours& neighbours);
  /// For a small level. Each rank fills in its own nodes, and after a ExchangeHalo works on all.
  static Subdomain Replicated(const Communicator& comm, const Cuts& cuts);

  bool IsSplit() const { return Lists.size() > 1 && !IsReplica; }
  bool IsReplicated() const { return IsReplica; }
  const Cuts& Borders() const { return Faces; }
  /// The slots that kernels run over.
  const Vec3i& Worked() const { return IsReplica ? Size : Owned; }

  /// Negative if the node is not here.
  int SlotOf(int axis, int node) const { return node < 0 ? node : Slots[axis][node]; }

  /// The entries for this rank's slots, from a table for all nodes. `renumber(entry, slotOf)` turns
  /// the nodes that an entry names into slots: its own, for one that is not here.
  template <class Entry, class Renumber>
  std::vector<Entry> Select(int axis, const std::vector<Entry>& table,
                            const Renumber& renumber) const {
    std::vector<Entry> entries;
    entries.reserve(Size[axis]);
    for (const int node : Lists[OwnRank].Nodes[axis]) {
      renumber(entries.emplace_back(table[node]), [&](int& other) {
        other = other < 0 ? other : SlotOf(axis, SlotOf(axis, other) >= 0 ? other : node);
      });
    }
    return entries;
  }

  template <class Entry>
  std::vector<Entry> Select(int axis, const std::vector<Entry>& table) const {
    return Select(axis, table, [](const auto&... /*nothing to renumber*/) {});
  }

  /// Copies the halo's values from their owners. All ranks call it.
  template <class T>
  void ExchangeHalo(Context& context, T* values) const {
    Halos.Run(context, {values}, {values}, sizeof(T));
  }

  /// Every rank's extent on arrays of this size, which may repeat the first node of an axis at its
  /// end. A rank that has that node gets one more slot for its copy.
  std::vector<ArrayExtent> Extents(const Vec3i& arraySize, bool withHalos) const;

  Vec3i Size{};
  Vec3i Owned{};

private:
  struct NodeList {
    std::array<std::vector<int>, 3> Nodes;
    Vec3i Owned{};
  };

  Cuts Faces;
  int OwnRank = 0;
  bool IsReplica = false;
  std::vector<NodeList> Lists;
  std::array<std::vector<int>, 3> Slots;
  Redistribution Halos;
};

} // namespace cudaflow
