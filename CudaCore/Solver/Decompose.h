#pragma once

#include "Solver/Project.h"

namespace cudaflow {

struct Decomposition : Convergence {
  HostArray CurlFree;
  HostArray DivergenceFree;
  HostArray Harmonic;
  /// Its gradient fits CurlFree, and its mean is 0.
  HostArray Potential;
  /// Only of a flat grid. The normal crossed with its gradient fits DivergenceFree.
  HostArray StreamFunction;
  /// Where each rank's arrays lie in the grid.
  std::vector<ArrayExtent> Layout;
  /// Of the three parts, in the order above. All 0 for a fluid at rest.
  Vec3d EnergyShares{};
  Index FluidNodes = 0;
};

/// The Helmholtz-Hodge decomposition, from two projections: one with the job's boundaries, and one
/// with walls wherever the data ends. docs/helmholtz.md gives the method.
Decomposition Decompose(Context& context, const ProjectionJob& job);

CostEstimate EstimateDecompositionCost(const ProjectionJob& job);

} // namespace cudaflow
