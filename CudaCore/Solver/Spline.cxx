#include "Solver/Spline.h"

namespace cudaflow {
namespace {

Buffer<CoarseNode> RootOf(Context& context, const SplineView& view) {
  Buffer<CoarseNode> nodes(context, Volume(view.Round.On.Size));
  Launch(context, view.Round.On.Size, SetUpSplineRoot{view, nodes.Data()});
  return nodes;
}

LinkedAxes InCellUnits(LinkedAxes axes) {
  for (LinkedAxis& axis : axes) {
    axis.Spacing = 1;
  }
  return axes;
}

} // namespace

Spline::Spline(Context& context, const SplineView& view, const CompactStencil& stencil,
               const Subdomain& share)
    : View(view), Share(share), Moments(context, Volume(share.Size)), Root(RootOf(context, view)),
      InverseRoot(context, CoarseLaplacian{{share.Size, view.Round.Links}, Root.Data()},
                  InCellUnits(stencil.Matrix.Axes), share) {}

Convergence Spline::Solve(Context& context, Buffer<double> b, double normOfB, double misfit,
                          const SolveLimits& limits, Buffer<double>& x) {
  const auto multiply = [&](const double* p, double* q) {
    Launch(context, Share.Size, BendSpline{View, p, Moments.Data()});
    return Launch(context, Share.Size, MultiplySpline{View, Moments.Data(), p, q}).Value;
  };
  const auto precondition = [&](const float* r) {
    const Buffer<float> half = InverseRoot.SolveToKeep(context, r);
    return InverseRoot.Solve(context, half.Data());
  };
  return ConjugateGradients(context, {Share, multiply, precondition, misfit}, std::move(b), normOfB,
                            limits, x);
}

} // namespace cudaflow
