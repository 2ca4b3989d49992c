#include "Projection/Fluid.h"

namespace cudaflow {

void Fluid::Validate() const {
  const Grid& grid = Space.Geometry;
  grid.Validate();
  if (Mask && std::isnan(MaskThreshold)) {
    throw Error("Mask Threshold must be a number.");
  }
  if (Velocity.Array.Components == 3) {
    RequireTuples(Velocity.Array, grid.Size(Velocity.At));
  }
  if (Mask) {
    RequireTuples(*Mask, grid.Size(Velocity.At));
  }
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
      Taps(context, [&](int a) { return Nodes.Taps[a]; }),
      Kinds(context, Volume(Nodes.Size)), View{Nodes.Size,
                                               fluid.Space.Geometry.Size(fluid.Velocity.At),
                                               Nodes.Periodic,
                                               Taps.View(),
                                               Transpose(fluid.Space.Geometry.Direction),
                                               fluid.Space.Geometry.IsOriented(),
                                               Kinds.Data()} {
  const ResidentGrid grid(context, fluid.Space);
  const ResidentArray mask(context, fluid.Mask.value_or(ArrayView{}));
  const NodeKind masked = fluid.Outside == OutsideMask::Solid ? NodeKind::Solid : NodeKind::Missing;
  Found = Launch(context, Nodes.Size,
                 ClassifyNodes{View, velocity, mask.Values(), fluid.MaskThreshold, masked,
                               fluid.Gaps, grid.Hidden(), fluid.Velocity.At});
}

} // namespace cudaflow
