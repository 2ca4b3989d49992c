#include "Runtime/Buffer.h"

#include "Runtime/DeviceCache.h"
#include "Runtime/HostPool.h"

#include <cstring>

namespace cudaflow {

constexpr std::size_t BytesBetweenAborts = 256 * MiB;

void ContextMemoryDeleter::operator()(void* memory) const noexcept {
  if (Card != nullptr) {
    Card->Free(memory, Bytes);
  } else {
    host_pool::Free(memory);
  }
}

ContextMemory Allocate(Context& context, std::size_t bytes) {
  if (bytes == 0) {
    return nullptr;
  }
  Gpu* gpu = context.GetGpu();
  void* memory = gpu == nullptr
                     ? host_pool::Allocate(bytes)
                     : device_cache::RetryAfterEviction(*gpu, [&] { return gpu->Allocate(bytes); });
  return {memory, {gpu, bytes}};
}

void CopyFromHost(Context& context, void* destination, const void* host, std::size_t bytes) {
  if (bytes == 0) {
    return;
  }
  if (!context.OnGpu()) {
    std::memcpy(destination, host, bytes);
    return;
  }
  const ScopedPhase phase(context.GetProfile(), Phase::Upload);

  for (std::size_t done = 0; done < bytes; done += BytesBetweenAborts) {
    if (done > 0) {
      context.GetProgress().CheckAbort();
    }
    context.GetGpu()->Upload(static_cast<char*>(destination) + done,
                             static_cast<const char*>(host) + done,
                             Min(BytesBetweenAborts, bytes - done));
  }
  context.GetProfile().UploadedBytes += bytes;
}

ContextMemory Upload(Context& context, const void* host, std::size_t bytes) {
  if (!context.OverlapsUploads || bytes > BytesBetweenAborts) {
    ContextMemory copy = Allocate(context, bytes);
    CopyFromHost(context, copy.get(), host, bytes);
    return copy;
  }
  const ScopedPhase phase(context.GetProfile(), Phase::Upload);
  Gpu* gpu = context.GetGpu();
  context.GetProfile().UploadedBytes += bytes;
  return {
      device_cache::RetryAfterEviction(*gpu, [&] { return gpu->UploadOverlapped(host, bytes); }),
      {gpu, bytes}};
}

void CopyToHost(Context& context, void* host, const void* source, std::size_t bytes) {
  if (bytes == 0) {
    return;
  }
  if (!context.OnGpu()) {
    std::memcpy(host, source, bytes);
    return;
  }
  context.GetGpu()->Synchronize(); // so that queued kernels are not charged to the download
  const ScopedPhase phase(context.GetProfile(), Phase::Download);
  if (host_pool::IsPinned(host)) {
    context.GetGpu()->StartDownload(host, source, bytes)->Wait();
  } else {
    context.GetGpu()->Download(host, source, bytes);
  }
}

std::unique_ptr<PendingCopy> StartCopyToHost(Context& context, void* host, const void* source,
                                             std::size_t bytes) {
  if (host_pool::IsPinned(host)) {
    return context.GetGpu()->StartDownload(host, source, bytes);
  }
  CopyToHost(context, host, source, bytes);
  return nullptr;
}

} // namespace cudaflow
