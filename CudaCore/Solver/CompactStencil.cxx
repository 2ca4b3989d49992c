#include "Solver/CompactStencil.h"

#include "Solver/NodeLine.h"

namespace cudaflow {

CompactStencil::CompactStencil(Context& context, const Fluid& fluid, const FluidNodes& nodes) {
  std::array<std::vector<double>, 3> pulls;
  std::array<std::vector<double>, 3> inverseGaps;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = fluid.Space.Geometry.Axes[a];
    const NodeLine line(axis, fluid.Velocity.At);
    const auto length = [&](int i) { return line.Gap(i) / nodes.Nodes.ShortestSide; };
    const auto weight = [&](int i) {
      return i >= 0 && i + 1 < line.Count ? line.Gap(i) / axis.Spacing / Square(length(i)) : 0;
    };
    std::vector<int> next(line.Count);
    for (int i = 0; i < line.Count; ++i) {
      next[i] = (i + 1) % line.Count;
      Matrix.Weights[a].push_back({weight(i), weight(i - 1), nodes.Nodes.Taps[a][i].Width});
      pulls[a].push_back(weight(i) > 0 ? weight(i) * length(i) : 0);
      inverseGaps[a].push_back(i + 1 < line.Count || (line.Periodic && i > 1) ? 1 / length(i) : 0);
    }
    Matrix.Axes[a] = LinkedAxis::FromNext(next, std::abs(axis.Spacing), 1);
  }
  Pulls = {context, [&](int a) { return nodes.Share.Select(a, pulls[a]); }};
  Links = {context, [&](int a) { return Matrix.Axes[a].LinksIn(nodes.Share, a); }};
  InverseGaps = {context, [&](int a) { return nodes.Share.Select(a, inverseGaps[a]); }};
  View = {nodes.View, Links.View(), InverseGaps.View()};
}

} // namespace cudaflow
