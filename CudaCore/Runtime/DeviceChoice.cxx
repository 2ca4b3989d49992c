#include "Runtime/DeviceChoice.h"

#include "Base/Error.h"
#include "Runtime/Background.h"
#include "Runtime/CpuExecutor.h"
#include "Runtime/Settings.h"

#include <mutex>
#include <optional>

namespace cudaflow {

double CpuSeconds(const CostEstimate& work) {
  return work.CpuThreadSeconds / Clamp<double>(work.Parallelism, 1, CpuThreads());
}

double GpuSeconds(const CostEstimate& work) {
  constexpr double busBytesPerSecond = 25e9;
  constexpr double launchSeconds = 1e-3;
  return launchSeconds + work.GpuKernelSeconds + work.BusBytes / busBytesPerSecond;
}

Gpu& OpenChosenGpu(const Context::ProgressCallback& progress) {
  const int index = GetSettings().GpuIndex;
  if (progress && Gpu::MayExist() && Gpu::IfOpen(index) == nullptr) {
    const auto opening = RunInBackground([index] { Gpu::Open(index); });
    while (opening.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
      if (!progress(0)) {
        throw Aborted();
      }
    }
    opening.get();
  }
  return Gpu::Open(index);
}

Gpu* ChooseFasterDevice(const CostEstimate& work, const Context::ProgressCallback& progress) {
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
    return &OpenChosenGpu(progress);
  } catch (const GpuOutOfMemory&) {
    throw; // it may have room next time
  } catch (const GpuError&) {
    unusableIndex = index;
    throw;
  }
}

} // namespace cudaflow
