#include "Runtime/Cuda/CudaGpu.h"

#include "Runtime/Cuda/Check.h"
#include "Runtime/Settings.h"

#include <algorithm>

namespace cudaflow {
namespace {

/// Below this, the driver's own staging is as fast as waking threads.
constexpr std::size_t SmallestStaged = 4 * MiB;

class Event final : public PendingCopy {
public:
  explicit Event(int device) : Device(device) {
    Check(cudaEventCreateWithFlags(&Handle, cudaEventDisableTiming), "creating an event");
  }
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;
  ~Event() override {
    const ScopedDevice selected(Device);
    Ignore(cudaEventSynchronize(Handle));
    Ignore(cudaEventDestroy(Handle));
  }

  void Record(cudaStream_t stream) { Check(cudaEventRecord(Handle, stream), "recording an event"); }
  void Block(cudaStream_t stream) { Check(cudaStreamWaitEvent(stream, Handle), "ordering a copy"); }
  void Wait() override {
    const ScopedDevice selected(Device);
    Check(cudaEventSynchronize(Handle), "downloading");
  }

private:
  int Device;
  cudaEvent_t Handle = nullptr;
};

cudaExtent ToExtent(const Vec3i& size) {
  const auto sides = Cast<std::size_t>(size);
  return {sides[0], sides[1], sides[2]};
}

cudaChannelFormatDesc ChannelsOf(Texture::Format format) {
  const int bits = format == Texture::Format::Float ? 0 : 32;
  return {32, bits, bits, bits,
          format == Texture::Format::Int4 ? cudaChannelFormatKindSigned
                                          : cudaChannelFormatKindFloat};
}

} // namespace

class CudaGpu::CudaTexture final : public Texture {
public:
  CudaTexture(CudaGpu& gpu, Format format) : Owner(gpu), TexelFormat(format) {}
  CudaTexture(const CudaTexture&) = delete;
  CudaTexture& operator=(const CudaTexture&) = delete;
  ~CudaTexture() override {
    const ScopedDevice selected = Owner.Select();
    Ignore(cudaStreamSynchronize(Owner.WorkStream)); // queued kernels may still read it
    for (const cudaTextureObject_t object : {Object, FilteredObject}) {
      if (object != 0) {
        Ignore(cudaDestroyTextureObject(object));
      }
    }
    Ignore(cudaFreeArray(Array));
    Owner.Used -= Bytes;
  }

  /// Apart from the constructor, so that the destructor cleans up after a failure half way.
  void Allocate(const Vec3i& size) {
    const std::size_t bytes = Volume(size) * TexelBytes(TexelFormat);
    const cudaChannelFormatDesc channels = ChannelsOf(TexelFormat);
    Owner.AccountFor(bytes, [&] { return cudaMalloc3DArray(&Array, &channels, ToExtent(size)); });
    Bytes = bytes;
    Size = size;

    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = Array;
    cudaTextureDesc reading{};
    std::fill_n(reading.addressMode, 3, cudaAddressModeClamp);
    Check(cudaCreateTextureObject(&Object, &resource, &reading, nullptr), "creating a texture");
    if (TexelFormat != Format::Int4) {
      reading.filterMode = cudaFilterModeLinear;
      Check(cudaCreateTextureObject(&FilteredObject, &resource, &reading, nullptr),
            "creating a texture");
    }
  }

  bool IsLike(const Vec3i& size, Format format) const {
    return size == Size && format == TexelFormat;
  }

  std::uint64_t Handle() const override { return Object; }
  std::uint64_t FilteredHandle() const override { return FilteredObject; }

  void Write(const Vec3i& first, const Vec3i& size, const void* texels) override {
    const ScopedDevice selected = Owner.Select();
    const auto corner = Cast<std::size_t>(first);
    cudaMemcpy3DParms copy{};
    copy.extent = ToExtent(size);
    copy.srcPtr = {const_cast<void*>(texels), copy.extent.width * TexelBytes(TexelFormat),
                   copy.extent.width, copy.extent.height};
    copy.dstArray = Array;
    copy.dstPos = {corner[0], corner[1], corner[2]};
    copy.kind = cudaMemcpyDeviceToDevice;
    Check(cudaMemcpy3DAsync(&copy, Owner.Stream()), "filling a texture");
  }

private:
  CudaGpu& Owner;
  Format TexelFormat;
  Vec3i Size{};
  cudaArray_t Array = nullptr;
  cudaTextureObject_t Object = 0;
  cudaTextureObject_t FilteredObject = 0;
  std::size_t Bytes = 0;
};

CudaGpu::CudaGpu(int index) : DeviceIndex(index), Ring(index) {
  Check(cudaGetDeviceProperties(&Properties, index), "querying the GPU");
  Check(cudaDeviceGetAttribute(&SingleToDoubleRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio,
                               index),
        "querying the GPU");
  CardName = Properties.name;
  RequireCapability(CardName, Properties.major, Properties.minor, CUDART_VERSION / 1000);
  const ScopedDevice selected = Select();
  Check(cudaSetDevice(index), "starting CUDA");
  Check(cudaStreamCreateWithFlags(&WorkStream, cudaStreamNonBlocking), "creating a stream");
  Check(cudaStreamCreateWithFlags(&UploadStream, cudaStreamNonBlocking), "creating a stream");
  Check(cudaStreamCreateWithFlags(&DownloadStream, cudaStreamNonBlocking), "creating a stream");
  Check(cudaMallocHost(&MailboxMemory, Mailbox::Bytes), "pinning memory");
  if (Properties.memoryPoolsSupported != 0) {
    // A pool of our own leaves the default one to other CUDA code in the process.
    cudaMemPoolProps pool{};
    pool.allocType = cudaMemAllocationTypePinned;
    pool.location.type = cudaMemLocationTypeDevice;
    pool.location.id = index;
    Check(cudaMemPoolCreate(&Pool, &pool), "creating a memory pool");
    auto keepAll = std::numeric_limits<std::uint64_t>::max(); // until TrimPool
    Check(cudaMemPoolSetAttribute(Pool, cudaMemPoolAttrReleaseThreshold, &keepAll),
          "creating a memory pool");
  }
}

std::size_t CudaGpu::TotalBytes() const {
  return Min(Properties.totalGlobalMem, GetSettings().DeviceBytes.value_or(SIZE_MAX));
}

void CudaGpu::AccountFor(std::size_t bytes, const std::function<cudaError_t()>& allocate) {
  if (const auto limit = GetSettings().DeviceBytes; limit && Used + bytes > *limit) {
    if (DropSpare()) {
      return AccountFor(bytes, allocate);
    }
    throw GpuOutOfMemory("This update needs more than the ",
                         FormatBytes(static_cast<double>(*limit)),
                         " of GPU memory that Device Memory Limit allows in CudaFlow's settings.");
  }
  cudaError_t status = InjectedFault();
  status = status != cudaSuccess ? status : allocate();
  if (status == cudaErrorMemoryAllocation) {
    Ignore(status);
    if (DropSpare()) {
      return AccountFor(bytes, allocate);
    }
    std::size_t free = 0;
    std::size_t total = 0;
    Ignore(cudaMemGetInfo(&free, &total));
    throw GpuOutOfMemory("This update needs ", FormatBytes(static_cast<double>(bytes)),
                         " more on GPU ", DeviceIndex, ", which has ",
                         FormatBytes(static_cast<double>(free)),
                         " free; Extract Subset makes the input smaller.");
  }
  ThrowIfFailed(status, "allocating memory");
  Peak = Max(Peak.load(), Used += bytes);
}

void* CudaGpu::Allocate(std::size_t bytes) {
  const ScopedDevice selected = Select();
  return AllocateOn(WorkStream, bytes);
}

void* CudaGpu::AllocateOn(cudaStream_t stream, std::size_t bytes) {
  void* memory = nullptr;
  AccountFor(bytes, [&] {
    return Pool != nullptr ? cudaMallocFromPoolAsync(&memory, bytes, Pool, stream)
                           : cudaMalloc(&memory, bytes);
  });
  return memory;
}

void CudaGpu::Free(void* memory, std::size_t bytes) noexcept {
  const ScopedDevice selected = Select();
  Ignore(Pool != nullptr ? cudaFreeAsync(memory, WorkStream) : cudaFree(memory));
  Used -= bytes;
}

void CudaGpu::TrimPool(std::size_t keptBytes) noexcept {
  KeepsSpare = false;
  DropSpare();
  if (Pool == nullptr) {
    return;
  }
  const ScopedDevice selected = Select();
  std::uint64_t used = 0;
  Ignore(cudaStreamSynchronize(WorkStream)); // queued frees count only once they have run
  Ignore(cudaMemPoolGetAttribute(Pool, cudaMemPoolAttrUsedMemCurrent, &used));
  Ignore(cudaMemPoolTrimTo(Pool, used + keptBytes));
}

Vec3i CudaGpu::LargestTexture() const {
  return MakeVec<3>([&](int a) { return Properties.maxTexture3D[a]; });
}

std::shared_ptr<Texture> CudaGpu::CreateTexture(const Vec3i& size, Texture::Format format) {
  const ScopedDevice selected = Select();
  std::unique_ptr<CudaTexture> texture(Spare.exchange(nullptr));
  if (!texture || !texture->IsLike(size, format)) {
    texture = std::make_unique<CudaTexture>(*this, format);
    texture->Allocate(size);
  }
  KeepsSpare = true;
  return {texture.release(),
          [this](CudaTexture* idle) { delete (KeepsSpare ? Spare.exchange(idle) : idle); }};
}

bool CudaGpu::DropSpare() noexcept {
  return std::unique_ptr<CudaTexture>(Spare.exchange(nullptr)) != nullptr;
}

bool CudaGpu::Pin(void* host, std::size_t bytes) noexcept {
  const ScopedDevice selected = Select();
  const cudaError_t status = cudaHostRegister(host, bytes, cudaHostRegisterPortable);
  Ignore(status);
  return status == cudaSuccess;
}

void CudaGpu::Unpin(void* host) noexcept {
  const ScopedDevice selected = Select();
  Ignore(cudaHostUnregister(host));
}

void CudaGpu::Upload(void* device, const void* host, std::size_t bytes) {
  const ScopedDevice selected = Select();
  UploadOn(WorkStream, device, host, bytes);
}

void CudaGpu::UploadOn(cudaStream_t stream, void* device, const void* host, std::size_t bytes) {
  if (bytes >= SmallestStaged) {
    Ring.Upload(device, host, bytes, stream);
    return;
  }
  Check(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice, stream), "uploading");
  // A source that happens to be pinned is read later, not by the call.
  Check(cudaStreamSynchronize(stream), "uploading");
}

void* CudaGpu::UploadOverlapped(const void* host, std::size_t bytes) {
  const ScopedDevice selected = Select();
  void* memory = AllocateOn(UploadStream, bytes);
  try {
    UploadOn(UploadStream, memory, host, bytes);
    Check(cudaStreamSynchronize(UploadStream), "uploading");
  } catch (const GpuError&) {
    Ignore(cudaStreamSynchronize(UploadStream));
    Free(memory, bytes);
    throw;
  }
  return memory;
}

void CudaGpu::Download(void* host, const void* device, std::size_t bytes) {
  const ScopedDevice selected = Select();
  if (bytes >= SmallestStaged) {
    Ring.Download(host, device, bytes, Stream());
    return;
  }
  Check(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost, Stream()), "downloading");
  Synchronize();
}

std::unique_ptr<PendingCopy> CudaGpu::StartDownload(void* pinned, const void* device,
                                                    std::size_t bytes) {
  const ScopedDevice selected = Select();
  auto event = std::make_unique<Event>(DeviceIndex);
  event->Record(WorkStream);
  event->Block(DownloadStream);
  const cudaError_t status =
      cudaMemcpyAsync(pinned, device, bytes, cudaMemcpyDeviceToHost, DownloadStream);
  event->Record(DownloadStream); // before anything can throw, so that the copy is waited for
  Check(status, "downloading");
  return event;
}

void CudaGpu::Copy(void* to, const void* from, std::size_t bytes) {
  const ScopedDevice selected = Select();
  Check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, Stream()), "copying");
}

void CudaGpu::Synchronize() {
  const ScopedDevice selected = Select();
  Check(cudaStreamSynchronize(WorkStream), "running kernels");
}

void CudaGpu::SynchronizeAllStreams() {
  const ScopedDevice selected = Select();
  Check(cudaDeviceSynchronize(), "waiting for other libraries");
}

} // namespace cudaflow
