#pragma once

#include "Partition/BlockSet.h"
#include "Solver/Project.h"

namespace cudaflow {

/// A job's fluid as one rank solves it. The ranks' pieces may have any shapes, so they are first
/// redistributed into the solver's subdomains.
struct LocalFluid : Fluid {
  /// All ranks call this. For `wraps` and `reach`, see Stencil::ShareIn.
  LocalFluid(Context& context, const ProjectionJob& job, bool wraps, int reach = 2);

  /// Where the ranks' results will lie in the grid.
  std::vector<ArrayExtent> Layout;

private:
  std::shared_ptr<const BlockSet> Joined;
  std::vector<HostArray> Arrays;
};

} // namespace cudaflow
