#pragma once

#include "Runtime/Buffer.h"
#include "Runtime/CpuExecutor.h"

// From CUB on a GPU, and on the host's threads otherwise.
namespace cudaflow {

/// Calls `visit(task, i)` on the host's threads for each of `count` items, in order within a task.
template <class Visitor>
void VisitInTasks(Context& context, Index count, Index itemsPerTask, const Visitor& visit) {
  RunTasks(context, DivideUp(count, itemsPerTask), [&](Index task) {
    for (Index i = task * itemsPerTask; i < Min(count, (task + 1) * itemsPerTask); ++i) {
      visit(task, i);
    }
  });
}

/// Sorts the first `count` keys, which are below 2^keyBits, stably and with their values. What lies
/// beyond `count` is unspecified afterwards.
void SortByKey(Context& context, Buffer<std::uint32_t>& keys, Buffer<int>& values, int count,
               int keyBits);

/// Turns counts into offsets, in place. The last entry's count is not read, and it gets the total,
/// which is also returned.
Index ExclusiveScan(Context& context, const Buffer<Index>& counts);

namespace gpu {
void SortByKey(Context& context, Buffer<std::uint32_t>& keys, Buffer<int>& values, int count,
               int keyBits);
void ExclusiveScan(Context& context, const Buffer<Index>& counts);
} // namespace gpu

} // namespace cudaflow
