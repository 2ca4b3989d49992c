#include "Runtime/ResidentArray.h"

#include "Runtime/Buffer.h"
#include "Runtime/Settings.h"

namespace cudaflow {

ResidentArray::ResidentArray(Context& context, const ArrayView& host) : Resident(host.Values) {
  if (host.OnGpu && !context.OnGpu()) {
    throw Error("An array lies on the GPU, and the work runs on the CPU. Move it to the host.");
  }
  if (!context.OnGpu() || host.OnGpu || host.Tuples == 0) {
    return;
  }
  const device_cache::Key key = KeyOf(host, context.GetGpu());
  Copy = device_cache::Find(key);
  if (!Copy) {
    Copy = Upload(context, host.Values.Data, host.Bytes());
    device_cache::Insert(key, Copy, host.Bytes());
  }
  Resident.Data = Copy.get();
}

Context ContextFor(const ArrayView& array) {
  return Context(array.OnGpu ? &Gpu::Open(GetSettings().GpuIndex) : nullptr);
}

double BytesToUpload(const ArrayView& host) {
  const bool held =
      host.OnGpu || device_cache::Holds(host.Identity, Gpu::IfOpen(GetSettings().GpuIndex));
  return held ? 0 : static_cast<double>(host.Bytes());
}

void CacheDeviceCopy(const HostArray& result, const ArrayView& owner) {
  if (result.DeviceCopy && !owner.OnGpu) {
    device_cache::Insert(KeyOf(owner, result.DeviceCopyCard), result.DeviceCopy, owner.Bytes());
  }
}

} // namespace cudaflow
