#pragma once

#include "Runtime/Gpu.h"

#include <cstdlib>
#include <cstring>

namespace cudaflow {

/// A card whose memory is the host's. It holds and copies arrays, and runs no kernels.
class FakeGpu : public Gpu {
public:
  const std::string& Name() const override { return CardName; }
  int DoubleSlowdown() const override { return 64; }
  std::size_t TotalBytes() const override { return GiB; }
  std::size_t UsedBytes() const override { return Used; }
  std::size_t TakePeakBytes() override { return Used; }

  void* Allocate(std::size_t bytes) override {
    if (Used + bytes > TotalBytes()) {
      throw GpuOutOfMemory("The fake card is full.");
    }
    Used += bytes;
    return std::malloc(bytes);
  }
  void Free(void* memory, std::size_t bytes) noexcept override {
    Used -= bytes;
    std::free(memory);
  }
  void TrimPool(std::size_t /*keptBytes*/) noexcept override {}

  Vec3i LargestTexture() const override { return {}; }
  std::shared_ptr<Texture> CreateTexture(const Vec3i& /*size*/,
                                         Texture::Format /*format*/) override {
    throw GpuError("The fake card has no textures.");
  }

  bool Pin(void* /*host*/, std::size_t /*bytes*/) noexcept override { return false; }
  void Unpin(void* /*host*/) noexcept override {}

  void Upload(void* device, const void* host, std::size_t bytes) override {
    std::memcpy(device, host, bytes);
  }
  void* UploadOverlapped(const void* host, std::size_t bytes) override {
    return std::memcpy(Allocate(bytes), host, bytes);
  }
  void Download(void* host, const void* device, std::size_t bytes) override {
    std::memcpy(host, device, bytes);
  }
  std::unique_ptr<PendingCopy> StartDownload(void* /*pinned*/, const void* /*device*/,
                                             std::size_t /*bytes*/) override {
    throw GpuError("The fake card pins nothing.");
  }
  void Copy(void* to, const void* from, std::size_t bytes) override {
    std::memcpy(to, from, bytes);
  }

  void Synchronize() override {}
  void SynchronizeAllStreams() override {}

private:
  std::string CardName = "Fake";
  std::size_t Used = 0;
};

} // namespace cudaflow
