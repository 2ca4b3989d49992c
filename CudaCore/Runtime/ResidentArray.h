#pragma once

#include "Runtime/Array.h"
#include "Runtime/Context.h"
#include "Runtime/DeviceCache.h"

namespace cudaflow {

// "Resident" things are host data as the context's kernels can read it: the data itself on the
// CPU, and a cached copy on a GPU.

class ResidentArray {
public:
  ResidentArray() = default;
  ResidentArray(Context& context, const ArrayView& host);

  const AnyValues& Values() const { return Resident; }

private:
  std::shared_ptr<const void> Copy;
  AnyValues Resident;
};

/// One whose kernels can read the array where it lies.
Context ContextFor(const ArrayView& array);

/// The bytes that a GPU run would have to upload for this array.
double BytesToUpload(const ArrayView& host);

/// Lets later runs find a result's GPU copy under the identity of the array that now owns it.
void CacheDeviceCopy(const HostArray& result, const ArrayView& owner);

/// The cache's key for a copy of an array: a plain one, or a texture of this size.
inline device_cache::Key KeyOf(const ArrayView& host, const Gpu* card,
                               const Vec3i& textureSize = {}) {
  return {host.Identity, host.Values.Data, host.Bytes(), card, textureSize};
}

} // namespace cudaflow
