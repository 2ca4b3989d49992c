#include "Solver/Multigrid.h"

#include "Runtime/Launch.h"

#include <algorithm>
#include <numeric>

namespace cudaflow {
namespace {

/// Chebyshev's weights for the eigenvalues in [0.25, 2].
constexpr std::array<float, 3> Omegas{0.5311F, 0.8889F, 2.7231F};

bool CanCoarsen(const LinkedAxis& axis) {
  return axis.Size() > 2;
}

/// Only the axes with the shortest cells, until the others have caught up: a point smoother does
/// little along the long side of a stretched cell.
std::array<bool, 3> AxesToCoarsen(const LinkedAxes& axes) {
  double shortest = Infinity;
  for (const LinkedAxis& axis : axes) {
    shortest = CanCoarsen(axis) ? Min(shortest, axis.Spacing) : shortest;
  }
  const auto chosen = [&](int a) {
    return CanCoarsen(axes[a]) && axes[a].Spacing <= 1.5 * shortest;
  };
  return {chosen(0), chosen(1), chosen(2)};
}

struct AxisCoarsening {
  AxisCoarsening(const LinkedAxis& axis, bool halve) : Parents(axis.Size()) {
    for (int i = 0; i < axis.Size(); ++i) {
      Parents[i] = halve ? axis.Reach * (i / (2 * axis.Reach)) + i % axis.Reach : i;
    }
    const int size = *std::max_element(Parents.begin(), Parents.end()) + 1;
    Families.assign(size, {-1, -1});
    std::vector<int> next(size);
    std::iota(next.begin(), next.end(), 0);
    for (int i = 0; i < axis.Size(); ++i) {
      Children& children = Families[Parents[i]];
      (children.First < 0 ? children.First : children.Second) = i;
      if (Parents[axis.Links[i].Next] != Parents[i]) {
        next[Parents[i]] = Parents[axis.Links[i].Next];
      }
    }
    Coarse = LinkedAxis::FromNext(next, halve ? 2 * axis.Spacing : axis.Spacing, axis.Reach);
  }

  std::vector<int> Parents;
  std::vector<Children> Families;
  LinkedAxis Coarse;
};

/// A level stays split while it is large, and its cuts part no children of the next.
Subdomain CoarserSubdomain(const Communicator& comm, const Subdomain& finer,
                           const std::array<bool, 3>& halved, const LinkedAxes& axes) {
  constexpr Index fewestSplitNodes = 8192;
  const Vec3i size = MakeVec<3>([&](int a) { return axes[a].Size(); });
  if (!finer.IsSplit()) {
    return Subdomain(size);
  }
  Cuts cuts = finer.Borders();
  bool staysSplit = Volume(size) >= fewestSplitNodes;
  for (int a = 0; a < 3; ++a) {
    cuts[a].pop_back();
    for (int& cut : cuts[a]) {
      cut /= halved[a] ? 2 : 1;
      staysSplit = staysSplit && cut % (2 * axes[a].Reach) == 0;
    }
    cuts[a].push_back(size[a]);
  }
  const auto neighbours = [&](int a, int node) {
    return std::vector{axes[a].Links[node].Next, axes[a].Links[node].Previous};
  };
  return staysSplit ? Subdomain(comm, cuts, neighbours) : Subdomain::Replicated(comm, cuts);
}

} // namespace

LinkedAxis LinkedAxis::FromNext(const std::vector<int>& next, double spacing, int reach) {
  LinkedAxis axis{std::vector<Link>(next.size()), spacing, reach};
  for (int i = 0; i < axis.Size(); ++i) {
    axis.Links[i].Next = next[i];
    axis.Links[next[i]].Previous = i;
  }
  return axis;
}

std::vector<Link> LinkedAxis::LinksIn(const Subdomain& share, int axis) const {
  return share.Select(axis, Links, [](Link& link, const auto& toSlot) {
    toSlot(link.Next);
    toSlot(link.Previous);
  });
}

Multigrid::Multigrid(Context& context, const AnyLaplacian& finest, LinkedAxes axes,
                     const Subdomain& share)
    : Finest(finest),
      FinestShare(share), FinestWork{{context, Volume(share.Size)}, {context, Volume(share.Size)}} {
  const auto coarsenFinest = [&](const auto& matrix) {
    return CoarsenOnce(context, matrix, share, axes);
  };
  while (std::any_of(axes.begin(), axes.end(), CanCoarsen)) {
    Levels.push_back(Levels.empty()
                         ? std::visit(coarsenFinest, Finest)
                         : CoarsenOnce(context, Levels.back().Matrix(), Levels.back().Share, axes));
  }
}

template <class Laplacian>
Multigrid::CoarseLevel Multigrid::CoarsenOnce(Context& context, const Laplacian& finer,
                                              const Subdomain& finerShare, LinkedAxes& axes) {
  const std::array<bool, 3> halve = AxesToCoarsen(axes);
  const std::array<AxisCoarsening, 3> steps{
      {{axes[0], halve[0]}, {axes[1], halve[1]}, {axes[2], halve[2]}}};
  axes = {steps[0].Coarse, steps[1].Coarse, steps[2].Coarse};
  const Subdomain share = CoarserSubdomain(context.Ranks(), finerShare, halve, axes);
  const auto families = [&](int a) {
    return share.Select(a, steps[a].Families, [&](Children& children, const auto& /*toSlot*/) {
      children = {finerShare.SlotOf(a, children.First), finerShare.SlotOf(a, children.Second)};
    });
  };
  const auto parents = [&](int a) {
    return finerShare.Select(a, steps[a].Parents, [&](int& parent, const auto& /*toSlot*/) {
      parent = share.SlotOf(a, parent);
    });
  };
  const Index count = Volume(share.Size);
  CoarseLevel level{share,
                    {context, [&](int a) { return axes[a].LinksIn(share, a); }},
                    {context, families},
                    {context, parents},
                    {context, count},
                    {context, count},
                    {{context, count}, {context, count}}};
  Launch(context, share.Owned,
         Coarsen<Laplacian>{finer, level.Families.View(), level.Parents.View(),
                            MakeVec<3>([&](int a) { return halve[a] ? 0.5F : 1.0F; }), share.Size,
                            level.Nodes.Data()});
  share.ExchangeHalo(context, level.Nodes.Data());
  return level;
}

const float* Multigrid::Solve(Context& context, const float* b) {
  return std::visit(
      [&](const auto& matrix) { return Cycle(context, matrix, FinestShare, b, FinestWork, 0); },
      Finest);
}

template <class Laplacian>
const float* Multigrid::Cycle(Context& context, const Laplacian& a, const Subdomain& share,
                              const float* b, Scratch& work, std::size_t coarser) {
  const auto current = [&] {
    if (share.IsSplit()) {
      share.ExchangeHalo(context, work.X.Data());
    }
    return work.X.Data();
  };
  const auto sweep = [&](const float* x, float omega) {
    Launch(context, share.Worked(), Smooth<Laplacian>{a, b, x, omega, work.Spare.Data()});
    std::swap(work.X, work.Spare);
  };
  sweep(nullptr, Omegas[0]);
  sweep(current(), Omegas[1]);
  sweep(current(), Omegas[2]);
  if (coarser < Levels.size()) {
    CoarseLevel& level = Levels[coarser];
    Launch(context, level.Share.Owned,
           RestrictResidual<Laplacian>{a, b, current(), level.Families.View(), level.Share.Size,
                                       level.B.Data()});
    if (level.Share.IsReplicated()) {
      level.Share.ExchangeHalo(context, level.B.Data());
    }
    const float* correction =
        Cycle(context, level.Matrix(), level.Share, level.B.Data(), level.Work, coarser + 1);
    Launch(context, share.Worked(),
           AddParents<Laplacian>{a, level.Parents.View(), level.Share.Size, correction,
                                 work.X.Data()});
  }
  for (auto omega = Omegas.rbegin(); omega != Omegas.rend(); ++omega) {
    sweep(current(), *omega);
  }
  return work.X.Data();
}

} // namespace cudaflow
