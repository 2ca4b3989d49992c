#pragma once

#include "Base/Error.h"
#include "Runtime/FaultInjection.h"

#include <cuda_runtime_api.h>

namespace cudaflow {

inline void ThrowIfFailed(cudaError_t status, const char* action) {
  if (status == cudaSuccess) {
    return;
  }
  cudaGetLastError(); // or the next launch would report it again
  if (status == cudaErrorMemoryAllocation) {
    throw GpuOutOfMemory("The GPU ran out of memory while ", action, '.');
  }
  throw GpuError("CUDA reported \"", cudaGetErrorString(status), "\" while ", action, '.');
}

inline cudaError_t InjectedFault() {
  using fault_injection::Fault;
  const Fault fault = fault_injection::Next();
  if (fault == Fault::None) {
    return cudaSuccess;
  }
  return fault == Fault::OutOfMemory ? cudaErrorMemoryAllocation : cudaErrorLaunchFailure;
}

inline void Check(cudaError_t status, const char* action) {
  ThrowIfFailed(status != cudaSuccess ? status : InjectedFault(), action);
}

/// For clean-up, which must go on after a fault and while the process exits.
inline void Ignore(cudaError_t status) noexcept {
  if (status != cudaSuccess) {
    cudaGetLastError();
  }
}

} // namespace cudaflow
