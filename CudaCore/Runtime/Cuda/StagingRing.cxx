#include "Runtime/Cuda/StagingRing.h"

#include "Base/Math.h"
#include "Runtime/Cuda/Check.h"
#include "Runtime/Cuda/ScopedDevice.h"
#include "Runtime/StreamingStores.h"
#include "Runtime/ThreadPool.h"

#include <array>
#include <utility>

namespace cudaflow {
namespace {

constexpr std::size_t SlotBytes = 2 * MiB; // one huge page
constexpr int MostSlots = 16;

} // namespace

std::unique_lock<std::mutex> StagingRing::Take() {
  std::unique_lock lock(Mutex);
  if (Slots.empty()) {
    std::vector<Slot> slots(Clamp(CpuThreads(), 2, MostSlots));
    void* memory = nullptr;
    Check(cudaMallocHost(&memory, slots.size() * SlotBytes), "pinning transfer buffers");
    for (std::size_t i = 0; i < slots.size(); ++i) {
      slots[i].Memory = static_cast<char*>(memory) + i * SlotBytes;
      Check(cudaEventCreateWithFlags(&slots[i].Idle, cudaEventDisableTiming), "creating an event");
    }
    Slots = std::move(slots);
  }
  return lock;
}

void StagingRing::Upload(void* device, const void* host, std::size_t bytes, cudaStream_t stream) {
  const std::unique_lock lock = Take();
  const std::size_t half = Slots.size() / 2 * SlotBytes; // the bus empties the other meanwhile
  for (std::size_t done = 0; done < bytes; done += half) {
    UploadPart(static_cast<char*>(device) + done, static_cast<const char*>(host) + done,
               Min(half, bytes - done), stream);
  }
}

/// The threads fill one slot after another together, so that the bus can start at once. Whichever
/// completes a slot sends it.
void StagingRing::UploadPart(char* device, const char* host, std::size_t bytes,
                             cudaStream_t stream) {
  constexpr std::size_t pieceBytes = SlotBytes / 16;
  std::vector<Slot> taken(DivideUp(bytes, SlotBytes));
  for (Slot& slot : taken) {
    slot = Slots[std::exchange(Oldest, (Oldest + 1) % Slots.size())];
    Check(cudaEventSynchronize(slot.Idle), "waiting for a transfer");
  }
  std::array<std::atomic<std::size_t>, MostSlots> filled{};
  TaskGroup(static_cast<Index>(DivideUp(bytes, pieceBytes)), [&](Index piece) {
    const std::size_t offset = piece * pieceBytes;
    const std::size_t size = Min(pieceBytes, bytes - offset);
    const std::size_t start = offset - offset % SlotBytes;
    const Slot& slot = taken[start / SlotBytes];
    StreamCopy(slot.Memory + (offset - start), host + offset, size);
    if (const std::size_t all = Min(SlotBytes, bytes - start);
        (filled[start / SlotBytes] += size) == all) {
      const ScopedDevice selected(Device);
      Check(cudaMemcpyAsync(device + start, slot.Memory, all, cudaMemcpyHostToDevice, stream),
            "uploading");
      Check(cudaEventRecord(slot.Idle, stream), "uploading");
    }
  }).Wait();
}

void StagingRing::Download(void* host, const void* device, std::size_t bytes, cudaStream_t stream) {
  const std::unique_lock lock = Take();
  std::atomic<std::size_t> next{0};
  TaskGroup(static_cast<Index>(Slots.size()), [&](Index number) {
    const Slot& slot = Slots[number];
    const ScopedDevice selected(Device);
    Check(cudaEventSynchronize(slot.Idle), "waiting for a transfer");
    for (std::size_t offset = 0; (offset = next.fetch_add(SlotBytes)) < bytes;) {
      const std::size_t size = Min(SlotBytes, bytes - offset);
      Check(cudaMemcpyAsync(slot.Memory, static_cast<const char*>(device) + offset, size,
                            cudaMemcpyDeviceToHost, stream),
            "downloading");
      Check(cudaEventRecord(slot.Idle, stream), "downloading");
      Check(cudaEventSynchronize(slot.Idle), "downloading");
      std::memcpy(static_cast<char*>(host) + offset, slot.Memory, size);
    }
  }).Wait();
}

} // namespace cudaflow
