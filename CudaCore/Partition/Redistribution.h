#pragma once

#include "Partition/ArrayExtent.h"
#include "Partition/CopyBox.h"
#include "Runtime/Array.h"
#include "Runtime/Context.h"

#include <map>

namespace cudaflow {

/// Fills some extents of a grid from others, on whatever ranks they are. Halos, joined composites,
/// bricks and the solver's parts are all made by this.
class Redistribution {
public:
  Redistribution() = default;
  /// Every rank gives the same lists. In Run, a rank hears only from those that share nodes with
  /// it.
  Redistribution(const Communicator& comm, const std::vector<ArrayExtent>& from,
                 const std::vector<ArrayExtent>& to);

  /// The arrays of this rank's extents, in the order of the lists, where the context's kernels run.
  /// A source that is also the target is left as it is. On the host, a null one stands for zeros.
  void Run(Context& context, const std::vector<const void*>& sources,
           const std::vector<void*>& targets, std::size_t tupleBytes) const;

  /// As Run on the host, into new arrays that are like `model`. For `pinFor`, see host_pool.
  std::vector<HostArray> Make(Context& context, const std::vector<const void*>& sources,
                              const ArrayView& model, Gpu* pinFor = nullptr) const;

private:
  struct Copy {
    int Source;
    BoxPlace From;
    int Target;
    BoxPlace To;
    Vec3i Size;
  };

  /// What goes to, or comes from, each rank.
  struct Route {
    std::vector<Copy> Copies;
    Index Tuples = 0;
  };

  std::vector<Copy> Local;
  std::map<int, Route> Outgoing;
  std::map<int, Route> Incoming;
  std::vector<Index> TargetTuples;
};

} // namespace cudaflow
