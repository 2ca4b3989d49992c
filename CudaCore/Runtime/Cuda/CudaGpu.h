#pragma once

#include "Runtime/Cuda/ScopedDevice.h"
#include "Runtime/Cuda/StagingRing.h"
#include "Runtime/Gpu.h"

#include <atomic>
#include <functional>

namespace cudaflow {

class CudaGpu final : public Gpu {
public:
  /// Pinned memory in which kernels leave small results. Writing there directly keeps those
  /// results from queueing behind large downloads.
  struct Mailbox {
    static constexpr std::size_t Bytes = 64 * KiB;
    std::unique_lock<std::mutex> Lock;
    void* Memory;
  };

  explicit CudaGpu(int index);

  static CudaGpu& From(Gpu& gpu) { return static_cast<CudaGpu&>(gpu); }

  /// Every call into CUDA needs this in its scope.
  [[nodiscard]] ScopedDevice Select() const { return ScopedDevice(DeviceIndex); }
  cudaStream_t Stream() const { return WorkStream; }
  Mailbox TakeMailbox() { return {std::unique_lock(MailboxMutex), MailboxMemory}; }
  /// How many warps run without slowing each other: one on each of a multiprocessor's four
  /// schedulers, unless those share their units for double, as on desktop cards.
  int IndependentWarps() const {
    return Properties.multiProcessorCount * (SingleToDoubleRatio <= 4 ? 4 : 1);
  }

  const std::string& Name() const override { return CardName; }
  int DoubleSlowdown() const override { return SingleToDoubleRatio; }
  std::size_t TotalBytes() const override;
  std::size_t UsedBytes() const override { return Used; }
  std::size_t TakePeakBytes() override { return Peak.exchange(Used); }
  void* Allocate(std::size_t bytes) override;
  void Free(void* memory, std::size_t bytes) noexcept override;
  void TrimPool(std::size_t keptBytes) noexcept override;
  Vec3i LargestTexture() const override;
  std::shared_ptr<Texture> CreateTexture(const Vec3i& size, Texture::Format format) override;
  bool Pin(void* host, std::size_t bytes) noexcept override;
  void Unpin(void* host) noexcept override;
  void Upload(void* device, const void* host, std::size_t bytes) override;
  void* UploadOverlapped(const void* host, std::size_t bytes) override;
  void Download(void* host, const void* device, std::size_t bytes) override;
  std::unique_ptr<PendingCopy> StartDownload(void* pinned, const void* device,
                                             std::size_t bytes) override;
  void Copy(void* to, const void* from, std::size_t bytes) override;
  void Synchronize() override;
  void SynchronizeAllStreams() override;

private:
  class CudaTexture;

  void* AllocateOn(cudaStream_t stream, std::size_t bytes);
  void UploadOn(cudaStream_t stream, void* device, const void* host, std::size_t bytes);
  /// Returns whether there was one.
  bool DropSpare() noexcept;
  /// Counts the bytes, or throws if the settings or `allocate` refuse them.
  void AccountFor(std::size_t bytes, const std::function<cudaError_t()>& allocate);

  int DeviceIndex;
  cudaDeviceProp Properties{};
  std::string CardName;
  int SingleToDoubleRatio = 2;
  cudaStream_t WorkStream = nullptr;
  cudaStream_t UploadStream = nullptr;
  cudaStream_t DownloadStream = nullptr;
  cudaMemPool_t Pool = nullptr; // null where the driver has no pools, as on some virtual GPUs
  std::atomic<std::size_t> Used{0};
  std::atomic<std::size_t> Peak{0};
  /// Until TrimPool, the last texture to be let go serves the next time step or brick. To make
  /// and free one takes as long as to fill it, and waits for all kernels.
  std::atomic<CudaTexture*> Spare{nullptr};
  std::atomic<bool> KeepsSpare{false};
  StagingRing Ring;
  std::mutex MailboxMutex;
  void* MailboxMemory = nullptr;
};

} // namespace cudaflow
