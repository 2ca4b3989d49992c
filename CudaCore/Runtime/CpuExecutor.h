#pragma once

#include "Runtime/Body.h"
#include "Runtime/Context.h"
#include "Runtime/ThreadPool.h"

#include <functional>
#include <vector>

namespace cudaflow {

bool CpuHasAvx2();

/// Runs `task(0)` to `task(count - 1)` on the host's threads. Throws Aborted if the user stops it.
void RunTasks(Context& context, Index count, const std::function<void(Index)>& task);

/// Runs a body on the host's threads, whichever device the context uses.
class CpuExecutor {
public:
  /// How many items a long call should work on in turn, to fill the waits of each with the others.
  static constexpr int InterleavedItems = 4;

  explicit CpuExecutor(Context& context) : Owner(context) {}

  template <class Body>
  ResultOf<Body> operator()(DomainOf<Body> domain, const Body& body) const {
    constexpr Index itemsPerTask = IsLongRunning<Body> ? 4 : 8192;
    const Index count = CountOf(domain);
    const Index tasks = DivideUp(count, itemsPerTask);
    const auto run = [&](Index task) {
      const Index begin = task * itemsPerTask;
      return RunPart(domain, body, begin, Min(count, begin + itemsPerTask));
    };
    if constexpr (IsReduction<Body>) {
      std::vector<ResultOf<Body>> parts(tasks);
      RunTasks(Owner, tasks, [&](Index task) { parts[task] = run(task); });
      ResultOf<Body> total;
      for (const auto& part : parts) {
        total.Merge(part);
      }
      return total;
    } else {
      RunTasks(Owner, tasks, run);
    }
  }

  /// Some of the items, on the calling thread.
  template <class Body>
  static ResultOf<Body> RunPart(DomainOf<Body> domain, const Body& body, Index begin, Index end) {
    return CpuHasAvx2() ? RunWithAvx2(domain, body, begin, end) : Run(domain, body, begin, end);
  }

private:
  static Index CountOf(Index count) { return count; }
  static Index CountOf(const Vec3i& size) { return Volume(size); }

  template <class Visitor>
  static void Visit(Index /*count*/, Index begin, Index end, const Visitor& visit) {
    for (Index i = begin; i < end; ++i) {
      visit(i);
    }
  }

  template <class Visitor>
  static void Visit(const Vec3i& size, Index begin, Index end, const Visitor& visit) {
    while (begin < end) {
      const Vec3i first = NodeAt(size, begin);
      const auto stop = static_cast<int>(Min<Index>(size[0], first[0] + end - begin));
      for (int x = first[0]; x < stop; ++x) {
        visit(Vec3i{x, first[1], first[2]});
      }
      begin += stop - first[0];
    }
  }

  /// A local copy of the body cannot alias its outputs, so its members stay in registers.
  template <class Body>
  static ResultOf<Body> Run(DomainOf<Body> domain, const Body& shared, Index begin, Index end) {
    const Body body = shared;
    if constexpr (IsReduction<Body>) {
      ResultOf<Body> total;
      Visit(domain, begin, end, [&](const auto& item) { total.Merge(body(item)); });
      return total;
    } else if constexpr (IsPipelined<Body>) {
      constexpr Index batch = 32;
      std::array<decltype(body.Prepare(0)), batch> prepared{};
      for (Index first = begin; first < end; first += batch) {
        const Index count = Min(batch, end - first);
        Visit(count, 0, count, [&](Index i) { prepared[i] = body.Prepare(first + i); });
        Visit(count, 0, count, [&](Index i) { body.Finish(first + i, prepared[i]); });
      }
    } else {
      Visit(domain, begin, end, body);
    }
  }

  /// The same code inlined into a function that may use newer instructions.
  template <class Body>
#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) // which would compile twice as long
  [[gnu::target("avx2,fma"), gnu::flatten]]
#endif
  static ResultOf<Body>
  RunWithAvx2(DomainOf<Body> domain, const Body& body, Index begin, Index end) {
    return Run(domain, body, begin, end);
  }

  Context& Owner;
};

} // namespace cudaflow
