#include "Solver/Fluid.h"

namespace cudaflow {

Fluid::Fluid(const DataSet& data, const FluidOptions& options)
    : FluidOptions(options), Space(data.Space) {
  const Grid& grid = Space.Geometry;
  grid.Validate();
  if (HasMask && std::isnan(InMask.Threshold)) {
    throw Error("Mask Threshold must be a number.");
  }
  Velocity.At = FieldCount() > 0 ? data.Fields[0].At : Association::Points;
  Velocity.Array = HasVelocity ? data.Fields[0].Array : ArrayView{};
  Mask = HasMask ? data.Fields[HasVelocity ? 1 : 0].Array : ArrayView{};
  Openings = HasOpenings ? data.Fields[FieldCount() - 1].Array : ArrayView{};
  const Mat3d axes = Transpose(grid.Direction);
  for (int a = 0; a < 3; ++a) {
    if (Norm(Apply(axes, axes[a]) - Identity[a]) > 1e-5) {
      throw Error("The image's direction matrix is not a rotation: its axes are skewed or scaled. "
                  "Use GPU Resample To Image first.");
    }
  }
}

FluidNodes::FluidNodes(Context& context, const Fluid& fluid, const AnyValues& velocity)
    : Nodes(fluid.Space.Geometry, fluid.Velocity.At),
      Share(fluid.Share ? *fluid.Share : Subdomain(Nodes.Size)),
      Taps(context, [&](int a) { return Nodes.TapsIn(Share, a); }),
      Kinds(context, Volume(Share.Size)),
      View{Share.Size,
           Share.Extents(fluid.Space.Geometry.Size(fluid.Velocity.At), true)[context.Ranks().Rank()]
               .Size,
           Nodes.Periodic,
           Taps.View(),
           Transpose(fluid.Space.Geometry.Direction),
           fluid.Space.Geometry.IsOriented(),
           Kinds.Data(),
           Share.Owned,
           MakeVec<3>([&](int a) { return Share.SlotOf(a, 0); })} {
  const ResidentMesh grid(context, fluid.Space);
  const ResidentArray mask(context, fluid.Mask);
  const ResidentArray openings(context, fluid.Openings);
  const NodeKind masked = fluid.Outside == OutsideMask::Solid ? NodeKind::Solid : NodeKind::Missing;
  Found =
      LaunchOnAllRanks(context, Share.Size,
                       ClassifyNodes{View, velocity, mask.Values(), openings.Values(), fluid.InMask,
                                     masked, fluid.Gaps, grid.Hidden(), fluid.Velocity.At});
}

} // namespace cudaflow
