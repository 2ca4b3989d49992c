#include "Runtime/CpuExecutor.h"

#include "Base/Error.h"

namespace cudaflow {

bool CpuHasAvx2() {
#ifdef __x86_64__
  static const bool has = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
  return has;
#else
  return false;
#endif
}

void RunTasks(Context& context, Index count, const std::function<void(Index)>& task) {
  if (count <= 1) {
    if (count == 1) {
      task(0);
    }
    return;
  }
  TaskGroup(count, std::cref(task)).Wait([&] { context.GetProgress().CheckAbort(); });
}

} // namespace cudaflow
