#pragma once

#include "Runtime/Context.h"

namespace cudaflow {

/// A rough cost of one run, which only has to tell the faster side. The constants are fitted to
/// `Utilities/benchmark --auto`.
struct CostEstimate {
  /// Work that is to stay on one side.
  static CostEstimate OnlyFor(bool gpu) {
    return gpu ? CostEstimate{Infinity, 1} : CostEstimate{0, 1, Infinity};
  }

  CostEstimate Times(double factor) const {
    return {factor * CpuThreadSeconds, factor * Parallelism, factor * GpuKernelSeconds,
            factor * BusBytes, DoubleShare};
  }

  /// The same work several times in turn, with no more to upload or download.
  CostEstimate Repeated(double times) const {
    return {times * CpuThreadSeconds, Parallelism, times * GpuKernelSeconds, BusBytes, DoubleShare};
  }

  double CpuThreadSeconds = 0;
  /// How many threads the work can keep busy.
  double Parallelism = Infinity;
  double GpuKernelSeconds = 0;
  /// What must cross the bus, in either direction.
  double BusBytes = 0;
  /// The share of GpuKernelSeconds for which the double units are busy, on the H200 that those
  /// were fitted on.
  double DoubleShare = 0.1;
};

double CpuSeconds(const CostEstimate& work);
/// Once CUDA has started. A card that is not known yet is taken to be quick in double.
double GpuSeconds(const CostEstimate& work, const Gpu* gpu = nullptr);

/// Decides when to pay for starting CUDA: once the time that a GPU would have saved so far exceeds
/// that cost, and only in a run so large that ParaView's own filter would still take longer.
class StartupAccount {
public:
  static constexpr double StartupSeconds = 0.4;
  /// About an eighth of that, as ParaView's filters take eight times as long as our CPU path.
  static constexpr double SmallestRunSeconds = 0.05;

  bool WorthStarting(double cpuSeconds, double gpuSeconds) {
    Forgone += Max(0.0, cpuSeconds - gpuSeconds);
    return cpuSeconds > Max(gpuSeconds, SmallestRunSeconds) && Forgone > StartupSeconds;
  }

private:
  double Forgone = 0;
};

/// The numbers are stored in users' state files.
enum class Device : std::uint8_t { Auto = 0, Gpu = 1, Cpu = 2 };

/// The GPU of the settings, or null for the CPU: with Auto, whichever is faster. Throws GpuError if
/// the GPU cannot be opened, under Auto only the first time, or Aborted if the user stops while
/// CUDA starts.
Gpu* OpenDevice(Device device, const CostEstimate& cost, const Progress::Callback& progress = {});

/// As "CPU (16 threads)".
std::string DeviceName(const Gpu* gpu);

/// Shrinks the pools and the cache to the sizes in the settings.
void ApplyMemoryLimits(Gpu* gpu);

/// Runs `work` on all ranks, each on the device that `open` gives. If a GPU fails on any rank and
/// there is an `onFallback`, all call that, and run `work` again on the CPU.
void RunOnDevice(Communicator& comm, const Progress::Callback& progress,
                 const std::function<Gpu*()>& open, const std::function<void(Context&)>& work,
                 const std::function<void(const GpuError&)>& onFallback = {});

} // namespace cudaflow
