#pragma once

#include "Runtime/Context.h"

namespace cudaflow {

/// A rough cost of one run. It only has to tell which side is several times faster.
struct CostEstimate {
  /// Work that is to stay on one side.
  static CostEstimate OnlyFor(bool gpu) {
    return gpu ? CostEstimate{Infinity, 1} : CostEstimate{0, 1, Infinity};
  }

  CostEstimate Times(double factor) const {
    return {factor * CpuThreadSeconds, factor * Parallelism, factor * GpuKernelSeconds,
            factor * BusBytes};
  }

  double CpuThreadSeconds = 0;
  /// How many threads the work can keep busy.
  double Parallelism = Infinity;
  double GpuKernelSeconds = 0;
  /// What must cross the bus, in either direction.
  double BusBytes = 0;
};

double CpuSeconds(const CostEstimate& work);
/// Once CUDA has started.
double GpuSeconds(const CostEstimate& work);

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

/// The GPU of the settings. Throws GpuError, or Aborted if the user stops while CUDA starts.
Gpu& OpenChosenGpu(const Context::ProgressCallback& progress = {});

/// The GPU of the settings if it is the faster side, or else null for the CPU. Throws GpuError the
/// first time that a GPU which seems to be there cannot be opened.
Gpu* ChooseFasterDevice(const CostEstimate& work, const Context::ProgressCallback& progress = {});

} // namespace cudaflow
