#pragma once

#include "Transport/AdvectedField.h"
#include "Transport/AdvectionKernels.h"

namespace cudaflow {

/// Moves fields along a flow, by reading each node's value where the flow has come from.
class SemiLagrangianAdvector {
public:
  /// The mesh must outlive it.
  SemiLagrangianAdvector(Context& context, const TransportMesh& mesh, AdvectionScheme scheme)
      : Owner(mesh), Scheme(scheme), Departures(context, mesh.Nodes.Count()),
        Arrivals(context, scheme == AdvectionScheme::MacCormack ? mesh.Nodes.Count() : 0) {}

  /// Finds the ways of one step, once for all fields.
  void Trace(Context& context, const StepVelocity& flow, double step);
  void Advect(Context& context, AdvectedField& field) const;

private:
  const TransportMesh& Owner;
  AdvectionScheme Scheme;
  Buffer<Vec3d> Departures;
  Buffer<Vec3d> Arrivals;
};

} // namespace cudaflow
