#include "Runtime/DeviceChoice.h"

#include "Base/Error.h"
#include "Runtime/CpuExecutor.h"
#include "Runtime/Settings.h"

#include <mutex>
#include <optional>

namespace cudaflow {

double GpuSavingSeconds(const Workload& work) {
  constexpr double busBytesPerSecond = 25e9;
  constexpr double launchSeconds = 1e-3;
  const double threads = Clamp<double>(work.Parallelism, 1, CpuThreads());
  return work.CpuThreadSeconds / threads -
         (launchSeconds + work.GpuKernelSeconds + work.BusBytes / busBytesPerSecond);
}

Gpu* ChooseFasterDevice(const Workload& work) {
  static std::mutex mutex;
  static StartupAccount account;
  static std::optional<int> unusableIndex;

  const double saving = GpuSavingSeconds(work);
  const int index = GetSettings().GpuIndex;
  if (Gpu* gpu = Gpu::IfOpen(index)) {
    return saving > 0 ? gpu : nullptr;
  }
  const std::lock_guard lock(mutex);
  if (unusableIndex == index || !account.WorthStarting(saving) || !Gpu::MayExist()) {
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
