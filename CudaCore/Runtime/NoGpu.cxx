// Takes the place of Runtime/Cuda in a CPU-only build.
#include "Base/Error.h"
#include "Runtime/Gpu.h"

namespace cudaflow {

Gpu& Gpu::Open(int /*index*/) {
  throw GpuError("This copy of CudaFlow was built without CUDA; rebuild it with nvcc installed "
                 "to use a GPU.");
}

Gpu* Gpu::IfOpen(int /*index*/) {
  return nullptr;
}

bool Gpu::MayExist() {
  return false;
}

} // namespace cudaflow
