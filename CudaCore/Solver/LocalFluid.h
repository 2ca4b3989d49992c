#pragma once

#include "Solver/Project.h"

namespace cudaflow {

/// A job as one rank solves it. If its fluid is split, the pieces' fields are the velocity and any
/// mask. They may have any shapes, so they are first dealt out as the solver needs them.
struct LocalFluid {
  /// All ranks call this. For `wraps`, see Stencil::ShareIn.
  LocalFluid(Context& context, const ProjectionJob& job, bool wraps);

  ProjectionJob Job;
  /// Where the ranks' results will lie in the grid.
  std::vector<ArrayExtent> Layout;

private:
  std::vector<HostArray> Arrays;
};

} // namespace cudaflow
