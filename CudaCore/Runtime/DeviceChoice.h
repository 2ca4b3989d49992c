#pragma once

#include "Runtime/Gpu.h"

namespace cudaflow {

/// A rough forecast of one run. It only has to tell which side is several times faster.
struct Workload {
  double CpuThreadSeconds = 0;
  /// How many threads the work can keep busy.
  double Parallelism = Infinity;
  double GpuKernelSeconds = 0;
  /// What must cross the bus, in either direction.
  double BusBytes = 0;
};

/// The CPU's time less the GPU's, once CUDA has started. Negative if the CPU is faster.
double GpuSavingSeconds(const Workload& work);

/// Decides when to pay for starting CUDA: once the time that a GPU would have saved so far exceeds
/// that cost. Small runs never wait for it, and a series of medium runs loses at most that much.
class StartupAccount {
public:
  static constexpr double StartupSeconds = 0.4;

  bool WorthStarting(double savingSeconds) {
    Forgone += Max(0.0, savingSeconds);
    return savingSeconds > 0 && Forgone > StartupSeconds;
  }

private:
  double Forgone = 0;
};

/// The GPU of the settings if it is the faster side, or else null for the CPU. Throws GpuError the
/// first time that a GPU which seems to be there cannot be opened.
Gpu* ChooseFasterDevice(const Workload& work);

} // namespace cudaflow
