#include "Runtime/Cuda/ScopedDevice.h"

#include "Runtime/Cuda/Check.h"

#include <dlfcn.h>

namespace cudaflow {

void* DriverLibrary() {
  static void* const library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_LOCAL);
  return library;
}

ScopedDevice::ScopedDevice(int index) noexcept {
  static const auto getCurrent =
      reinterpret_cast<decltype(&cuCtxGetCurrent)>(dlsym(DriverLibrary(), "cuCtxGetCurrent"));
  getCurrent(&Outer);
  Ignore(cudaSetDevice(index));
}

ScopedDevice::~ScopedDevice() {
  static const auto setCurrent =
      reinterpret_cast<decltype(&cuCtxSetCurrent)>(dlsym(DriverLibrary(), "cuCtxSetCurrent"));
  setCurrent(Outer);
}

} // namespace cudaflow
