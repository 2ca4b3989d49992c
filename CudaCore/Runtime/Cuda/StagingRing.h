#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <mutex>
#include <vector>

namespace cudaflow {

/// Moves large pageable arrays over the bus. The driver's own staging uses one thread; here each
/// thread feeds a pinned slot, and page faults of a fresh destination are spread over them too.
class StagingRing {
public:
  explicit StagingRing(int device) : Device(device) {}

  void Upload(void* device, const void* host, std::size_t bytes, cudaStream_t stream);
  void Download(void* host, const void* device, std::size_t bytes, cudaStream_t stream);

private:
  struct Slot {
    void* Memory = nullptr;
    cudaEvent_t Idle = nullptr;
  };

  void CreateSlots();
  template <class CopyPiece>
  void ForEachPiece(std::size_t bytes, const CopyPiece& copy);

  int Device;
  std::mutex Mutex;
  std::vector<Slot> Slots;
};

} // namespace cudaflow
