#include "Runtime/DeviceChoice.h"

#include "Base/Error.h"
#include "Runtime/CpuExecutor.h"
#include "Runtime/Settings.h"

#include <mutex>
#include <optional>

namespace cudaflow {

double CpuSeconds(const Workload& work) {
  return work.CpuThreadSeconds / Clamp<double>(work.Parallelism, 1, CpuThreads());
}

double GpuSeconds(const Workload& work) {
  constexpr double busBytesPerSecond = 25e9;
  constexpr double launchSeconds = 1e-3;
  return launchSeconds + work.GpuKernelSeconds + work.BusBytes / busBytesPerSecond;
}

Gpu* ChooseFasterDevice(const Workload& work) {
  static std::mutex mutex;
  static StartupAccount account;
  static std::optional<int> unusableIndex;

  const int index = GetSettings().GpuIndex;
  if (Gpu* gpu = Gpu::IfOpen(index)) {
    return GpuSeconds(work) < CpuSeconds(work) ? gpu : nullptr;
  }
  const std::lock_guard lock(mutex);
  if (unusableIndex == index || !account.WorthStarting(CpuSeconds(work), GpuSeconds(work)) ||
      !Gpu::MayExist()) {
    return nullptr;
  }
  try {
    return &Gpu::Open(index);
  } catch (const GpuOutOfMemory&) {
    throw; // it may have room next time
  } catch (const GpuError&) {
    unusableIndex = index;
    throw;
  }
}

} // namespace cudaflow
