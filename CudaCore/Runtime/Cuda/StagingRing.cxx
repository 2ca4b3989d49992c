#include "Runtime/Cuda/StagingRing.h"

#include "Base/Math.h"
#include "Runtime/Cuda/Check.h"
#include "Runtime/Cuda/ScopedDevice.h"
#include "Runtime/ThreadPool.h"

#include <cstring>

namespace cudaflow {
namespace {

constexpr std::size_t SlotBytes = 2 * MiB; // one huge page
constexpr int MostSlots = 16;

} // namespace

void StagingRing::CreateSlots() {
  std::vector<Slot> slots(Min(MostSlots, CpuThreads()));
  void* memory = nullptr;
  Check(cudaMallocHost(&memory, slots.size() * SlotBytes), "pinning transfer buffers");
  for (std::size_t i = 0; i < slots.size(); ++i) {
    slots[i].Memory = static_cast<char*>(memory) + i * SlotBytes;
    Check(cudaEventCreateWithFlags(&slots[i].Idle, cudaEventDisableTiming), "creating an event");
  }
  Slots = std::move(slots);
}

template <class CopyPiece>
void StagingRing::ForEachPiece(std::size_t bytes, const CopyPiece& copy) {
  const std::lock_guard lock(Mutex);
  if (Slots.empty()) {
    CreateSlots();
  }
  std::atomic<std::size_t> next{0};
  TaskGroup(static_cast<Index>(Slots.size()), [&](Index number) {
    const Slot& slot = Slots[number];
    const ScopedDevice selected(Device);
    for (std::size_t offset = 0; (offset = next.fetch_add(SlotBytes)) < bytes;) {
      Check(cudaEventSynchronize(slot.Idle), "waiting for a transfer");
      copy(slot, offset, Min(SlotBytes, bytes - offset));
    }
  }).Wait();
}

void StagingRing::Upload(void* device, const void* host, std::size_t bytes, cudaStream_t stream) {
  // Where each slot is filled only once, the bus would be idle until then.
  const std::size_t partBytes = bytes <= MostSlots * SlotBytes ? SlotBytes / 4 : SlotBytes;
  ForEachPiece(bytes, [&](const Slot& slot, std::size_t offset, std::size_t size) {
    for (std::size_t done = 0; done < size; done += partBytes) {
      char* staged = static_cast<char*>(slot.Memory) + done;
      const std::size_t part = Min(partBytes, size - done);
      std::memcpy(staged, static_cast<const char*>(host) + offset + done, part);
      Check(cudaMemcpyAsync(static_cast<char*>(device) + offset + done, staged, part,
                            cudaMemcpyHostToDevice, stream),
            "uploading");
    }
    Check(cudaEventRecord(slot.Idle, stream), "uploading");
  });
}

void StagingRing::Download(void* host, const void* device, std::size_t bytes, cudaStream_t stream) {
  ForEachPiece(bytes, [&](const Slot& slot, std::size_t offset, std::size_t size) {
    Check(cudaMemcpyAsync(slot.Memory, static_cast<const char*>(device) + offset, size,
                          cudaMemcpyDeviceToHost, stream),
          "downloading");
    Check(cudaEventRecord(slot.Idle, stream), "downloading");
    Check(cudaEventSynchronize(slot.Idle), "downloading");
    std::memcpy(static_cast<char*>(host) + offset, slot.Memory, size);
  });
}

} // namespace cudaflow
