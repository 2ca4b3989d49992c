#include "Runtime/Cuda/Check.h"
#include "Runtime/Cuda/CudaGpu.h"
#include "Runtime/Placement.h"

#include <map>

namespace cudaflow {
namespace {

struct OpenCards {
  std::mutex Opening; // held for long, so IfOpen does without it
  std::mutex Mutex;
  std::map<int, CudaGpu*> ByIndex;
};

OpenCards& TheCards() {
  static auto* cards = new OpenCards; // never destroyed: CUDA may already be gone at exit
  return *cards;
}

/// The card that this rank takes.
int FindCard(int index) {
  if (!Gpu::MayExist()) {
    throw GpuError("No GPU can be used: NVIDIA's driver is not installed.");
  }
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaErrorInsufficientDriver) {
    Ignore(status);
    throw GpuError(
        "NVIDIA's driver is too old for CUDA ", CUDART_VERSION / 1000,
        ", with which CudaFlow was built. CUDA 12 needs driver 525, and CUDA 13 needs 580.");
  }
  Check(status, "looking for a GPU");
  if (index < 0 || index >= count) {
    throw GpuError("GPU Index is ", index, ", but this machine's GPUs are 0 to ", count - 1,
                   "; change it in CudaFlow's settings.");
  }
  return (index + GetPlacement().RankOnNode) % count;
}

} // namespace

Gpu& Gpu::Open(int index) {
  OpenCards& cards = TheCards();
  const std::lock_guard opening(cards.Opening);
  if (Gpu* open = IfOpen(index)) {
    return *open;
  }
  auto* card = new CudaGpu(FindCard(index));
  const std::lock_guard lock(cards.Mutex);
  return *(cards.ByIndex[index] = card);
}

Gpu* Gpu::IfOpen(int index) {
  OpenCards& cards = TheCards();
  const std::lock_guard lock(cards.Mutex);
  const auto card = cards.ByIndex.find(index);
  return card == cards.ByIndex.end() ? nullptr : card->second;
}

bool Gpu::MayExist() {
  return DriverFunction("cuInit") != nullptr;
}

} // namespace cudaflow
