#include "Projection/Multigrid.h"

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

} // namespace

LinkedAxis LinkedAxis::FromNext(const std::vector<int>& next, double spacing, int reach) {
  LinkedAxis axis{std::vector<Link>(next.size()), spacing, reach};
  for (int i = 0; i < axis.Size(); ++i) {
    axis.Links[i].Next = next[i];
    axis.Links[next[i]].Previous = i;
  }
  return axis;
}

Multigrid::Multigrid(Context& context, const FineLaplacian<float>& finest, LinkedAxes axes)
    : Finest(finest), FinestWork{{context, Volume(finest.Graph.Size)},
                                 {context, Volume(finest.Graph.Size)}} {
  while (std::any_of(axes.begin(), axes.end(), CanCoarsen)) {
    Levels.push_back(Levels.empty() ? CoarsenOnce(context, Finest, axes)
                                    : CoarsenOnce(context, Levels.back().Matrix(), axes));
  }
}

template <class Laplacian>
Multigrid::CoarseLevel Multigrid::CoarsenOnce(Context& context, const Laplacian& finer,
                                              LinkedAxes& axes) {
  const std::array<bool, 3> halve = AxesToCoarsen(axes);
  const std::array<AxisCoarsening, 3> steps{
      {{axes[0], halve[0]}, {axes[1], halve[1]}, {axes[2], halve[2]}}};
  axes = {steps[0].Coarse, steps[1].Coarse, steps[2].Coarse};
  const Vec3i size = MakeVec<3>([&](int a) { return axes[a].Size(); });
  const Index count = Volume(size);
  CoarseLevel level{size,
                    {context, [&](int a) { return axes[a].Links; }},
                    {context, [&](int a) { return steps[a].Families; }},
                    {context, [&](int a) { return steps[a].Parents; }},
                    {context, count},
                    {context, count},
                    {{context, count}, {context, count}}};
  Launch(context, size,
         Coarsen<Laplacian>{finer, level.Families.View(), level.Parents.View(),
                            MakeVec<3>([&](int a) { return halve[a] ? 0.5F : 1.0F; }), size,
                            level.Nodes.Data()});
  return level;
}

const float* Multigrid::Solve(Context& context, const float* b) {
  return Cycle(context, Finest, b, FinestWork, 0);
}

template <class Laplacian>
const float* Multigrid::Cycle(Context& context, const Laplacian& a, const float* b, Scratch& work,
                              std::size_t coarser) {
  const auto sweep = [&](const float* x, float omega) {
    Launch(context, a.Graph.Size, Smooth<Laplacian>{a, b, x, omega, work.Spare.Data()});
    std::swap(work.X, work.Spare);
  };
  sweep(nullptr, Omegas[0]);
  sweep(work.X.Data(), Omegas[1]);
  sweep(work.X.Data(), Omegas[2]);
  if (coarser < Levels.size()) {
    CoarseLevel& level = Levels[coarser];
    Launch(context, level.Size,
           RestrictResidual<Laplacian>{a, b, work.X.Data(), level.Families.View(), level.Size,
                                       level.B.Data()});
    const float* correction =
        Cycle(context, level.Matrix(), level.B.Data(), level.Work, coarser + 1);
    Launch(context, a.Graph.Size,
           AddParents<Laplacian>{a, level.Parents.View(), level.Size, correction, work.X.Data()});
  }
  for (auto omega = Omegas.rbegin(); omega != Omegas.rend(); ++omega) {
    sweep(work.X.Data(), *omega);
  }
  return work.X.Data();
}

} // namespace cudaflow
