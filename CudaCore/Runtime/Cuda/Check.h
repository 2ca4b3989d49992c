#pragma once

#include "Base/Error.h"

#include <cuda_runtime_api.h>

namespace cudaflow {

inline void Check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) {
    return;
  }
  cudaGetLastError(); // or the next launch would report it again
  if (status == cudaErrorMemoryAllocation) {
    throw GpuOutOfMemory("The GPU ran out of memory while ", action, '.');
  }
  throw GpuError("CUDA reported \"", cudaGetErrorString(status), "\" while ", action, '.');
}

/// For clean-up, which must go on after a fault and while the process exits.
inline void Ignore(cudaError_t status) noexcept {
  if (status != cudaSuccess) {
    cudaGetLastError();
  }
}

} // namespace cudaflow
