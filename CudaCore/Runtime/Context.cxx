#include "Runtime/Context.h"

#include "Base/Error.h"
#include "Runtime/CpuExecutor.h"
#include "Runtime/DeviceCache.h"
#include "Runtime/HostPool.h"
#include "Runtime/Settings.h"

#if CUDAFLOW_WITH_CUDA && __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>
#else
#define nvtxRangePushA(name) static_cast<void>(name)
#define nvtxRangePop() static_cast<void>(0)
#endif

#include <utility>

namespace cudaflow {

Context::Context(Gpu* gpu, ProgressCallback progress, Communicator* comm)
    : Card(gpu), Colleagues(comm != nullptr ? comm : &Alone), Progress(std::move(progress)) {
  if (gpu != nullptr) {
    const std::size_t bytes = gpu->TotalBytes();
    ChunkTuples = Clamp(static_cast<Index>(bytes / 2048), Index{1024}, ChunkTuples);
    TrailBytes = Min(2 * GiB, bytes / 16);
    FieldBytes = FieldBytesOn(*gpu);
  }
}

Context::Context(Context& run, HostSide /*tag*/)
    : Context(
          nullptr,
          [&run](double fraction) {
            run.ReportProgress(fraction);
            return true;
          },
          &run.Ranks()) {
  Run = &run.DeviceSide();
  if (!run.OnGpu()) {
    ChunkTuples = run.ChunkTuples;
  }
}

void ApplyMemoryLimits(Gpu* gpu) {
  const Settings settings = GetSettings();
  host_pool::Trim(settings.HostPoolLimit());
  if (gpu != nullptr) {
    device_cache::Trim(settings.CacheLimit(gpu->TotalBytes()));
    gpu->TrimPool(settings.DevicePoolLimit(gpu->TotalBytes()));
  }
}

Context::~Context() {
  ApplyMemoryLimits(Card);
  if (OnGpu()) {
    host_pool::PinLargeBlocksInBackground();
  }
}

std::string Context::DeviceName() const {
  const int threads = CpuThreads();
  return OnGpu() ? Card->Name() : Concat("CPU (", threads, threads == 1 ? " thread)" : " threads)");
}

void Context::Synchronize() {
  if (OnGpu()) {
    Card->Synchronize();
  }
}

void Context::ReportProgress(double fraction) {
  Fraction = Max(Fraction, ShareStart + ShareSize * Clamp(fraction, 0.0, 1.0));
  if (Progress && !AbortRequested) {
    AbortRequested = !Progress(Fraction);
    LastReport = Clock::now();
  }
  if (AbortRequested) {
    throw Aborted();
  }
}

bool Context::PollAbort() noexcept {
  constexpr std::chrono::milliseconds interval(50);
  if (Progress && Clock::now() - LastReport > interval) {
    try {
      ReportProgress(0);
    } catch (...) {
      AbortRequested = true;
    }
  }
  return AbortRequested;
}

std::array<double, PhaseNames.size()> Context::PhaseSeconds() const {
  auto seconds = Seconds;
  seconds[static_cast<int>(CurrentPhase)] +=
      std::chrono::duration<double>(Clock::now() - PhaseStart).count();
  return seconds;
}

Phase Context::SwitchPhase(Phase next) {
  Seconds = PhaseSeconds();
  PhaseStart = Clock::now();
  return std::exchange(CurrentPhase, next);
}

ProfilerRange::ProfilerRange(const char* name) {
  nvtxRangePushA(name);
}

ProfilerRange::~ProfilerRange() {
  nvtxRangePop();
}

} // namespace cudaflow
