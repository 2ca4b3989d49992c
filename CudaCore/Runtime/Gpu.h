#pragma once

#include "Base/Error.h"
#include "Base/Vec.h"

#include <memory>
#include <string>

namespace cudaflow {

/// A copy that is under way. Destroying it waits for the copy, so its memory can then be freed.
class PendingCopy {
public:
  virtual ~PendingCopy() = default;
  virtual void Wait() = 0;
};

/// A 3-D CUDA array that kernels read through the texture cache.
class Texture {
public:
  enum class Format : std::uint8_t { Float, Float4, Int4 };

  static constexpr std::size_t TexelBytes(Format format) {
    return format == Format::Float ? 4 : 16;
  }

  virtual ~Texture() = default;
  virtual std::uint64_t Handle() const = 0;
  /// The same texels through the card's linear filter; 0 for integers.
  virtual std::uint64_t FilteredHandle() const = 0;
  /// Fills a box of the texture from packed texels in device memory.
  virtual void Write(const Vec3i& first, const Vec3i& size, const void* texels) = 0;
};

/// Throws GpuError for a card that is too old for this major version of CUDA.
inline void RequireCapability(const std::string& card, int major, int minor, int cudaVersion) {
  if (10 * major + minor < (cudaVersion > 12 ? 75 : 60)) {
    throw GpuError(card, " has compute capability ", major, '.', minor,
                   ". CudaFlow needs 6.0 when it is built with CUDA 12, and 7.5 with CUDA 13.");
  }
}

/// One graphics card; the only door to the CUDA runtime. Everything is queued in order on one
/// stream, except transfers that say they run beside it. Safe to use from several threads.
class Gpu {
public:
  /// Starts CUDA on first use. Throws GpuError with the reason if the card cannot be used.
  static Gpu& Open(int index);
  /// Null unless Open has succeeded. Never starts CUDA.
  static Gpu* IfOpen(int index);
  /// False when there is no driver or no CUDA code, which is no fault. Never starts CUDA.
  static bool MayExist();

  virtual const std::string& Name() const = 0;
  /// How many times slower it is in double than in float: 2 in a data centre, and 64 on a desk.
  virtual int DoubleSlowdown() const = 0;
  /// The card's memory, or the limit in the settings.
  virtual std::size_t TotalBytes() const = 0;
  /// Bytes allocated and not yet freed, textures included.
  virtual std::size_t UsedBytes() const = 0;
  /// The most that UsedBytes has been since the last call.
  virtual std::size_t TakePeakBytes() = 0;

  /// Throws GpuOutOfMemory.
  virtual void* Allocate(std::size_t bytes) = 0;
  virtual void Free(void* memory, std::size_t bytes) noexcept = 0;
  /// Hands idle memory beyond `keptBytes` back to the driver.
  virtual void TrimPool(std::size_t keptBytes) noexcept = 0;

  virtual Vec3i LargestTexture() const = 0;
  /// Throws GpuOutOfMemory.
  virtual std::shared_ptr<Texture> CreateTexture(const Vec3i& size, Texture::Format format) = 0;

  virtual bool Pin(void* host, std::size_t bytes) noexcept = 0;
  virtual void Unpin(void* host) noexcept = 0;

  /// The host memory may be reused on return.
  virtual void Upload(void* device, const void* host, std::size_t bytes) = 0;
  /// Allocates and uploads beside the kernels that are queued, rather than after them. The memory
  /// is filled on return. Throws GpuOutOfMemory.
  virtual void* UploadOverlapped(const void* host, std::size_t bytes) = 0;
  /// The host memory is filled on return.
  virtual void Download(void* host, const void* device, std::size_t bytes) = 0;
  virtual std::unique_ptr<PendingCopy> StartDownload(void* pinned, const void* device,
                                                     std::size_t bytes) = 0;
  /// Within the card.
  virtual void Copy(void* to, const void* from, std::size_t bytes) = 0;
  virtual void Synchronize() = 0;
  /// Waits for the work that other libraries have queued on the card, too.
  virtual void SynchronizeAllStreams() = 0;

protected:
  ~Gpu() = default; // cards stay open until the process ends
};

} // namespace cudaflow
