#pragma once

#include "Solver/Fluid.h"
#include "Transport/FieldKernels.h"

namespace cudaflow {

/// The nodes of a fluid, and the space between them.
class TransportMesh {
public:
  TransportMesh(Context& context, const Fluid& fluid);

  bool HasOpenFace() const;
  /// Of a velocity at the nodes.
  FlowSpeed SpeedOf(Context& context, const double* velocity) const;

  const FluidNodes Nodes;
  NodeSpace Space{};
  /// The most that the weights of a node's second derivatives add up to.
  double Stiffness = 0;

private:
  ResidentMesh Points;
  AxisTables<Neighbours> Tables;
};

} // namespace cudaflow
