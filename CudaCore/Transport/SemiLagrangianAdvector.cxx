#include "Transport/SemiLagrangianAdvector.h"

namespace cudaflow {

void SemiLagrangianAdvector::Trace(Context& context, const StepVelocity& flow, double step) {
  const NodeKind* kinds =
      Owner.Nodes.Found.FluidNodes < Owner.Nodes.Count() ? Owner.Nodes.View.Kinds : nullptr;
  Launch(context, Owner.Nodes.View.Size,
         TraceFromNodes{Owner.Space, flow.Reversed(), -step, kinds, Departures.Data()});
  if (Scheme == AdvectionScheme::MacCormack) {
    Launch(context, Owner.Nodes.View.Size,
           TraceFromNodes{Owner.Space, flow, step, kinds, Arrivals.Data()});
  }
}

void SemiLagrangianAdvector::Advect(Context& context, AdvectedField& field) const {
  const auto voxels = [&](const Buffer<double>& values) {
    return LinearVoxels<const double*, 1>{values.Data(), Owner.Nodes.View.Size, field.Components};
  };
  Buffer<double> carried(context, field.Values.Size());
  Launch(context, Owner.Nodes.Count(),
         CarryValues{Owner.Space, Departures.Data(), voxels(field.Values), voxels(field.Outside),
                     field.OutsideScale, carried.Data()});
  if (Scheme == AdvectionScheme::MacCormack) {
    Buffer<double> corrected(context, field.Values.Size());
    Launch(context, Owner.Nodes.Count(),
           CorrectValues{Owner.Space, Departures.Data(), Arrivals.Data(), voxels(field.Values),
                         voxels(carried), corrected.Data()});
    carried = std::move(corrected);
  }
  field.Values = std::move(carried);
}

} // namespace cudaflow
