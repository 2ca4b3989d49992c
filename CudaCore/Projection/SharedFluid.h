#pragma once

#include "Projection/Project.h"

namespace cudaflow {

/// A job as one rank solves it. If its fluid is split, the pieces' fields are the velocity and any
/// mask. They may have any shapes, so they are first dealt out as the solver needs them.
struct SharedFluid {
  /// All ranks call this. For `wraps`, see Stencil::ShareIn.
  SharedFluid(Context& context, const ProjectionJob& job, bool wraps);

  ProjectionJob Job;
  /// Where the ranks' results will lie in the grid.
  std::vector<Window> Layout;

private:
  std::vector<HostArray> Arrays;
};

} // namespace cudaflow
