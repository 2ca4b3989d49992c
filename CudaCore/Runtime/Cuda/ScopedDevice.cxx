#include "Runtime/Cuda/ScopedDevice.h"

#include "Runtime/Cuda/Check.h"
#include "Runtime/OperatingSystem.h"

namespace cudaflow {

ScopedDevice::ScopedDevice(int index) noexcept {
  static const auto getCurrent =
      reinterpret_cast<decltype(&cuCtxGetCurrent)>(DriverFunction("cuCtxGetCurrent"));
  getCurrent(&Outer);
  Ignore(cudaSetDevice(index));
}

ScopedDevice::~ScopedDevice() {
  static const auto setCurrent =
      reinterpret_cast<decltype(&cuCtxSetCurrent)>(DriverFunction("cuCtxSetCurrent"));
  setCurrent(Outer);
}

} // namespace cudaflow
