#pragma once

#include "Runtime/Context.h"

#include <memory>
#include <type_traits>
#include <vector>

namespace cudaflow {

struct ContextMemoryDeleter {
  Gpu* Card = nullptr;
  std::size_t Bytes = 0;
  void operator()(void* memory) const noexcept;
};
using ContextMemory = std::unique_ptr<void, ContextMemoryDeleter>;

/// Uninitialised memory where the context's kernels run.
ContextMemory Allocate(Context& context, std::size_t bytes);
void CopyFromHost(Context& context, void* destination, const void* host, std::size_t bytes);
/// A copy of host memory on the context's GPU.
ContextMemory Upload(Context& context, const void* host, std::size_t bytes);
void CopyToHost(Context& context, void* host, const void* source, std::size_t bytes);
/// From the context's GPU. A copy into pinned memory runs beside later kernels. Any other is made
/// at once, and gives null.
std::unique_ptr<PendingCopy> StartCopyToHost(Context& context, void* host, const void* source,
                                             std::size_t bytes);

/// An array where the context's kernels run. It moves, starts uninitialised, and may be dropped
/// while kernels that use it are still queued.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

public:
  Buffer() = default;
  Buffer(Context& context, Index count)
      : Memory(Allocate(context, count * sizeof(T))), Count(count) {}
  Buffer(Context& context, const std::vector<T>& values)
      : Buffer(context, static_cast<Index>(values.size())) {
    CopyFromHost(context, Data(), values.data(), values.size() * sizeof(T));
  }

  /// On the host, and pinned for this card if the memory has been used before.
  static Buffer PinnedFor(Gpu* gpu, Index count) {
    Buffer buffer;
    buffer.Memory = {host_pool::Allocate(count * sizeof(T), gpu), {}};
    buffer.Count = count;
    return buffer;
  }

  T* Data() const { return static_cast<T*>(Memory.get()); }
  Index Size() const { return Count; }

  /// Of the first values.
  Buffer Copy(Context& context, Index count) const {
    Buffer copy(context, count);
    if (context.OnGpu()) {
      context.GetGpu()->Copy(copy.Data(), Data(), count * sizeof(T));
    } else {
      std::copy_n(Data(), count, copy.Data());
    }
    return copy;
  }

  std::vector<T> ToHost(Context& context) const {
    std::vector<T> values(Count);
    CopyToHost(context, values.data(), Data(), values.size() * sizeof(T));
    return values;
  }

private:
  ContextMemory Memory;
  Index Count = 0;
};

template <class T>
Buffer<T> MoveToHost(Context& device, Buffer<T> buffer) {
  if (!device.OnGpu()) {
    return buffer;
  }
  auto copy = Buffer<T>::PinnedFor(device.GetGpu(), buffer.Size());
  CopyToHost(device, copy.Data(), buffer.Data(), buffer.Size() * sizeof(T));
  return copy;
}

} // namespace cudaflow
