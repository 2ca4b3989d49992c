#include "Runtime/CpuExecutor.h"

#include "Base/Error.h"
#include "Runtime/Placement.h"

#include <omp.h>
#include <pthread.h>

#include <atomic>

namespace cudaflow {

bool CpuHasAvx2() {
#ifdef __x86_64__
  static const bool has = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  return has;
#else
  return false;
#endif
}

int CpuThreads() {
  const int share = GetPlacement().Threads;
  return share > 0 ? Min(share, omp_get_max_threads()) : omp_get_max_threads();
}

void RunTasks(Context& context, Index count, const std::function<void(Index)>& task) {
  if (count <= 1) {
    if (count == 1) {
      task(0);
    }
    return;
  }
  // A forked child, as Python's multiprocessing makes, would wait for ever for its parent's
  // threads.
  [[maybe_unused]] static const int forkGuard =
      pthread_atfork(nullptr, nullptr, [] { omp_set_num_threads(1); });
  // Runs of neighbouring tasks keep a thread's reads sequential, and its fresh pages its own.
  const Index run = Clamp<Index>(count / (Index{8} * CpuThreads()), 1, 32);
  std::atomic<bool> aborted{false};
#pragma omp parallel for schedule(dynamic, run) num_threads(CpuThreads())
  for (Index i = 0; i < count; ++i) {
    if (aborted.load(std::memory_order_relaxed)) {
      continue;
    }
    task(i);
    if (omp_get_thread_num() == 0 && context.PollAbort()) {
      aborted = true;
    }
  }
  if (aborted) {
    throw Aborted();
  }
}

} // namespace cudaflow
