#include "Runtime/DeviceChoice.h"

#include "Base/Error.h"
#include "Runtime/Background.h"
#include "Runtime/CpuExecutor.h"
#include "Runtime/DeviceCache.h"
#include "Runtime/Settings.h"

#include <mutex>
#include <optional>

namespace cudaflow {

double CpuSeconds(const CostEstimate& work) {
  return work.CpuThreadSeconds / Clamp<double>(work.Parallelism, 1, CpuThreads());
}

double GpuSeconds(const CostEstimate& work, const Gpu* gpu) {
  constexpr double busBytesPerSecond = 25e9;
  constexpr double launchSeconds = 0.15e-3;
  const double slowdown =
      gpu != nullptr ? Max(1.0, work.DoubleShare * gpu->DoubleSlowdown() / 2) : 1;
  return launchSeconds + slowdown * work.GpuKernelSeconds + work.BusBytes / busBytesPerSecond;
}

namespace {

Gpu& OpenChosenGpu(const Progress::Callback& progress) {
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

Gpu* ChooseFasterDevice(const CostEstimate& work, const Progress::Callback& progress) {
  static std::mutex mutex;
  static StartupAccount account;
  static std::optional<int> unusableIndex;

  const int index = GetSettings().GpuIndex;
  const auto ifFaster = [&](Gpu& gpu) {
    return GpuSeconds(work, &gpu) < CpuSeconds(work) ? &gpu : nullptr;
  };
  if (Gpu* gpu = Gpu::IfOpen(index)) {
    return ifFaster(*gpu);
  }
  const std::lock_guard lock(mutex);
  if (unusableIndex == index || !account.WorthStarting(CpuSeconds(work), GpuSeconds(work)) ||
      !Gpu::MayExist()) {
    return nullptr;
  }
  try {
    return ifFaster(OpenChosenGpu(progress));
  } catch (const GpuOutOfMemory&) {
    throw; // it may have room next time
  } catch (const GpuError&) {
    unusableIndex = index;
    throw;
  }
}

} // namespace

Gpu* OpenDevice(Device device, const CostEstimate& cost, const Progress::Callback& progress) {
  if (device == Device::Auto) {
    return ChooseFasterDevice(cost, progress);
  }
  return device == Device::Gpu ? &OpenChosenGpu(progress) : nullptr;
}

std::string DeviceName(const Gpu* gpu) {
  const int threads = CpuThreads();
  return gpu != nullptr ? gpu->Name()
                        : Concat("CPU (", FormatCount(threads),
                                 std::string(threads == 1 ? " thread)" : " threads)"));
}

void ApplyMemoryLimits(Gpu* gpu) {
  const Settings settings = GetSettings();
  host_pool::Trim(settings.HostPoolLimit());
  if (gpu != nullptr) {
    device_cache::Trim(settings.CacheLimit(gpu->TotalBytes()));
    gpu->TrimPool(settings.DevicePoolLimit(gpu->TotalBytes()));
    host_pool::PinLargeBlocksInBackground();
  }
}

void RunOnDevice(Communicator& comm, const Progress::Callback& progress,
                 const std::function<Gpu*()>& open, const std::function<void(Context&)>& work,
                 const std::function<void(const GpuError&)>& onFallback) {
  try {
    comm.RunCollectively([&] {
      const std::shared_ptr<Gpu> gpu(open(), ApplyMemoryLimits); // however the run ends
      Context context(gpu.get(), progress, &comm);
      work(context);
    });
  } catch (const GpuError& error) {
    if (!onFallback) {
      throw;
    }
    comm.ClearError();
    onFallback(error);
    RunOnDevice(
        comm, progress, []() -> Gpu* { return nullptr; }, work);
  }
}

} // namespace cudaflow
