#include "Runtime/Algorithms.h"

#include "Runtime/CpuExecutor.h"

#include <numeric>
#include <utility>

namespace cudaflow {
namespace {

constexpr Index ItemsPerTask = 32768;

/// Calls `visit(task, begin, end)` for runs that cover `count` items.
template <class Visitor>
void VisitRuns(Context& context, Index count, const Visitor& visit) {
  RunTasks(context, DivideUp(count, ItemsPerTask), [&](Index task) {
    visit(task, task * ItemsPerTask, Min(count, (task + 1) * ItemsPerTask));
  });
}

} // namespace

void SortByKey(Context& context, Buffer<std::uint32_t>& keys, Buffer<int>& values, int count,
               int keyBits) {
  if constexpr (BuiltWithCuda) {
    if (context.OnGpu()) {
      gpu::SortByKey(context, keys, values, count, keyBits);
      return;
    }
  }
  // A radix sort, from the lowest byte up.
  Buffer<std::uint32_t> sortedKeys(context, count);
  Buffer<int> sortedValues(context, values.Size());
  for (int shift = 0; shift < keyBits; shift += 8) {
    std::vector<std::array<int, 256>> places(DivideUp<Index>(count, ItemsPerTask));
    const auto digitOf = [&](Index i) { return (keys.Data()[i] >> shift) & 0xFFU; };
    VisitRuns(context, count, [&](Index task, Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        ++places[task][digitOf(i)];
      }
    });
    for (int digit = 0, total = 0; digit < 256; ++digit) {
      for (auto& ofTask : places) {
        total += std::exchange(ofTask[digit], total);
      }
    }
    VisitRuns(context, count, [&](Index task, Index begin, Index end) {
      for (Index i = begin; i < end; ++i) {
        const int place = places[task][digitOf(i)]++;
        sortedKeys.Data()[place] = keys.Data()[i];
        sortedValues.Data()[place] = values.Data()[i];
      }
    });
    std::swap(keys, sortedKeys);
    std::swap(values, sortedValues);
  }
}

Index ExclusiveScan(Context& context, const Buffer<Index>& counts) {
  Index* data = counts.Data();
  const Index last = counts.Size() - 1;
  Index total = 0;
  if constexpr (BuiltWithCuda) {
    if (context.OnGpu()) {
      gpu::ExclusiveScan(context, counts);
      CopyToHost(context, &total, data + last, sizeof(total));
      return total;
    }
  }
  std::vector<Index> starts(DivideUp(last, ItemsPerTask));
  VisitRuns(context, last, [&](Index task, Index begin, Index end) {
    starts[task] = std::accumulate(data + begin, data + end, Index{0});
  });
  for (Index& start : starts) {
    total += std::exchange(start, total);
  }
  VisitRuns(context, last, [&](Index task, Index begin, Index end) {
    for (Index i = begin, next = starts[task]; i < end; ++i) {
      next += std::exchange(data[i], next);
    }
  });
  return data[last] = total;
}

} // namespace cudaflow
