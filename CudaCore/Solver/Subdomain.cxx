#include "Solver/Subdomain.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>

namespace cudaflow {
namespace {

constexpr int LeastAlignment = 4;

/// Nothing if the grid is too small for this many boxes.
std::optional<Vec3i> PartsFor(const Vec3i& size, int ranks) {
  std::vector<int> factors;
  for (int factor = 2; ranks > 1; ++factor) {
    for (; ranks % factor == 0; ranks /= factor) {
      factors.insert(factors.begin(), factor);
    }
  }
  Vec3i parts{1, 1, 1};
  for (const int factor : factors) {
    int longest = 2;
    for (int a = 1; a >= 0; --a) {
      longest = size[a] / parts[a] > size[longest] / parts[longest] ? a : longest;
    }
    parts[longest] *= factor;
    if (size[longest] / parts[longest] < LeastAlignment) {
      return std::nullopt;
    }
  }
  return parts;
}

} // namespace

Cuts CutAmong(const Vec3i& size, int ranks) {
  std::optional<Vec3i> parts;
  while (!(parts = PartsFor(size, ranks))) {
    --ranks;
  }
  Cuts cuts;
  for (int a = 0; a < 3; ++a) {
    const double length = static_cast<double>(size[a]) / (*parts)[a];
    int alignment = LeastAlignment;
    while (16.0 * alignment <= length) { // so no share is an eighth longer than is fair
      alignment *= 2;
    }
    for (int part = 0; part < (*parts)[a]; ++part) {
      cuts[a].push_back(alignment * static_cast<int>(std::lround(part * length / alignment)));
    }
    cuts[a].push_back(size[a]);
  }
  return cuts;
}

Subdomain::Subdomain(const Vec3i& size)
    : Subdomain(Communicator(), {{{0, size[0]}, {0, size[1]}, {0, size[2]}}}, {}) {}

Subdomain::Subdomain(const Communicator& comm, const Cuts& cuts, const Neighbours& neighbours)
    : Faces(cuts), OwnRank(comm.Rank()), IsReplica(!neighbours && !comm.IsSerial()),
      Lists(comm.Size()) {
  const Vec3i parts = MakeVec<3>([&](int a) { return static_cast<int>(cuts[a].size()) - 1; });
  const Vec3i whole = MakeVec<3>([&](int a) { return cuts[a].back(); });
  for (int rank = 0; rank < comm.Size(); ++rank) {
    for (int a = 0; a < 3; ++a) {
      const int part = NodeAt(parts, rank)[a];
      const int first = rank < Volume(parts) ? cuts[a][part] : 0;
      const int end = rank < Volume(parts) ? cuts[a][part + 1] : 0;
      std::vector<int>& nodes = Lists[rank].Nodes[a];
      nodes.resize(Lists[rank].Owned[a] = end - first);
      std::iota(nodes.begin(), nodes.end(), first);
      std::set<int> halo;
      for (int node = 0; node < whole[a] && end - first < whole[a]; ++node) {
        if (IsReplica) {
          halo.insert(node);
        } else if (node >= first && node < end) {
          const std::vector<int> beside = neighbours(a, node);
          halo.insert(beside.begin(), beside.end());
        }
      }
      std::copy_if(halo.begin(), halo.end(), std::back_inserter(nodes),
                   [&](int node) { return node < first || node >= end; });
    }
  }
  Owned = Lists[OwnRank].Owned;
  for (int a = 0; a < 3; ++a) {
    Slots[a].assign(whole[a], -1);
    for (const int node : Lists[OwnRank].Nodes[a]) {
      Slots[a][node] = Size[a]++;
    }
  }
  if (!comm.IsSerial()) {
    Halos = Redistribution(comm, Extents(whole, false), Extents(whole, true));
  }
}

Subdomain Subdomain::Replicated(const Communicator& comm, const Cuts& cuts) {
  return {comm, cuts, {}};
}

std::vector<ArrayExtent> Subdomain::Extents(const Vec3i& arraySize, bool withHalos) const {
  std::vector<ArrayExtent> extents;
  for (auto [nodes, owned] : Lists) {
    for (int a = 0; a < 3; ++a) {
      std::vector<int>& list = nodes[a];
      const auto first = std::find(list.begin(), list.end(), 0) - list.begin();
      const bool repeats =
          arraySize[a] > Faces[a].back() && first < static_cast<Index>(list.size());
      std::fill(withHalos ? list.end() : list.begin() + owned[a], list.end(), -1);
      if (repeats) {
        list.push_back(list[first] == 0 ? Faces[a].back() : -1);
      }
    }
    extents.push_back(ArrayExtent::Listing(nodes, static_cast<int>(extents.size())));
  }
  return extents;
}

} // namespace cudaflow
