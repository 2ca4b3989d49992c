#pragma once

#include <cuda.h>

namespace cudaflow {

/// Makes a card the calling thread's current one, and at the end of the scope gives the thread back
/// what it had. Other CUDA code in the process, such as PyTorch, shares that setting.
class ScopedDevice {
public:
  /// A failure is left for the calls that follow to report.
  explicit ScopedDevice(int index) noexcept;
  ScopedDevice(const ScopedDevice&) = delete;
  ScopedDevice& operator=(const ScopedDevice&) = delete;
  ~ScopedDevice();

private:
  /// The runtime knows only devices, and cannot say that a thread has none.
  CUcontext Outer = nullptr;
};

} // namespace cudaflow
