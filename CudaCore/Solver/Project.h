#pragma once

#include "Partition/PartitionedGrid.h"
#include "Runtime/DeviceChoice.h"
#include "Solver/Projector.h"

namespace cudaflow {

struct ProjectionJob {
  PartitionedGrid Data;
  FluidOptions Options{};
  SolveLimits Limits{};
  ScalarType OutputType = ScalarType::Float32;
};

struct Projected : Convergence {
  HostArray Velocity;
  /// Where each rank's Velocity lies in the grid. The figures are those of all ranks.
  std::vector<ArrayExtent> Layout{};
  DivergenceFigures Before{};
  DivergenceFigures After{};
  /// |result - input| / |input|, over the fluid.
  double RelativeChange = 0;
  Index FluidNodes = 0;
  /// See CountSealedNodes.
  Index SealedNodes = 0;
};

/// The field nearest to the input that has no divergence by ParaView's Gradient filter's stencil.
/// docs/projection.md gives the method.
Projected Project(Context& context, const ProjectionJob& job);

/// Throws Error if the limits are not valid, or if the host cannot hold this much for each node.
/// The workspace counts only on the CPU.
void RequireSolvable(const Context& context, const ProjectionJob& job, Index nodes,
                     double workspaceBytes, int outputComponents);

CostEstimate EstimateCost(const ProjectionJob& job);

} // namespace cudaflow
