#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>
#include <mutex>
#include <vector>

namespace cudaflow {

/// Moves large pageable arrays over the bus. The driver's own staging uses one thread; here all
/// threads feed pinned slots, and page faults of a fresh destination are spread over them too.
class StagingRing {
public:
  explicit StagingRing(int device) : Device(device) {}

  void Upload(void* device, const void* host, std::size_t bytes, cudaStream_t stream);
  void Download(void* host, const void* device, std::size_t bytes, cudaStream_t stream);

private:
  struct Slot {
    char* Memory = nullptr;
    cudaEvent_t Idle = nullptr;
  };

  /// The first call makes the slots.
  std::unique_lock<std::mutex> Take();
  /// Of at most half the ring.
  void UploadPart(char* device, const char* host, std::size_t bytes, cudaStream_t stream);

  int Device;
  std::mutex Mutex;
  std::vector<Slot> Slots;
  /// The one that was filled longest ago.
  std::size_t Oldest = 0;
};

} // namespace cudaflow
