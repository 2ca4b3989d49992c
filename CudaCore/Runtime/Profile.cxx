#include "Runtime/Profile.h"

#include <utility>

#if CUDAFLOW_WITH_CUDA && __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#else
#define nvtxRangePushA(name) static_cast<void>(name)
#define nvtxRangePop() static_cast<void>(0)
#endif

namespace cudaflow {

std::array<double, PhaseNames.size()> Profile::Seconds() const {
  auto seconds = Ended;
  seconds[static_cast<int>(Current)] +=
      std::chrono::duration<double>(Clock::now() - PhaseStart).count();
  return seconds;
}

Phase Profile::SwitchTo(Phase next) {
  Ended = Seconds();
  PhaseStart = Clock::now();
  return std::exchange(Current, next);
}

ProfilerRange::ProfilerRange(const char* name) {
  nvtxRangePushA(name);
}

ProfilerRange::~ProfilerRange() {
  nvtxRangePop();
}

} // namespace cudaflow
