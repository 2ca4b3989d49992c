#pragma once

// "Resident" things are host data as the context's kernels can read it: the data itself on the
// CPU, and a cached copy on a GPU.

#include "Field/Voxels.h"
#include "Runtime/Array.h"
#include "Runtime/Launch.h"

namespace cudaflow {

class ResidentArray {
public:
  ResidentArray() = default;
  ResidentArray(Context& context, const ArrayView& host);

  const AnyValues& Values() const { return Resident; }

private:
  std::shared_ptr<const void> Copy;
  AnyValues Resident;
};

/// What a tuple takes in a ResidentField on a GPU.
std::size_t DeviceTupleBytes(const ArrayView& array);
/// The largest grid on which such an array has the storage that it would have on a small one.
Vec3i MostNodes(const Gpu& gpu, const ArrayView& array);

/// The bytes that a GPU run would have to upload for this array.
double BytesToUpload(const ArrayView& host);

/// Lets later runs find a result's GPU copy under the identity of the array that now owns it.
void CacheDeviceCopy(const HostArray& result, const ArrayView& owner);

/// A field laid out for sampling. On a GPU that is a texture, for the types that have one.
class ResidentField {
public:
  ResidentField(Context& context, const Grid& grid, const Field& field);

  Association At() const { return Where; }
  const Vec3i& NodeCounts() const { return Size; }

  // The two calls below hold the whole list of storage variants that kernels are built for.
  // Each calls `visit(executor, voxels)`.

  /// For a field of three components.
  template <class Visitor>
  void WithVectors(Context& context, const Visitor& visit) const {
    const AnyValues& values = Plain.Values();
    const LinearVoxels<AnyValues, 3> any{values, Size};
    if (Texels && Type == ScalarType::Float32) {
      visit(GpuExecutor(context),
            TextureVoxels<float, 3>{Texels->Handle(), Texels->FilteredHandle()});
    } else if (Texels) {
      visit(GpuExecutor(context),
            TextureVoxels<double, 3>{Texels->Handle(), Texels->FilteredHandle()});
    } else if (context.OnGpu()) {
      visit(GpuExecutor(context), any);
    } else if (Type == ScalarType::Float32) {
      visit(CpuExecutor(context), LinearVoxels<const float*, 3>{values.As<float>(), Size});
    } else if (Type == ScalarType::Float64) {
      visit(CpuExecutor(context), LinearVoxels<const double*, 3>{values.As<double>(), Size});
    } else {
      visit(CpuExecutor(context), any);
    }
  }

  template <class Visitor>
  void WithVoxels(Context& context, const Visitor& visit) const {
    const AnyValues& values = Plain.Values();
    const LinearVoxels<AnyValues, 1> any{values, Size, Components};
    if (Components == 3) {
      WithVectors(context, visit);
    } else if (Texels) {
      visit(GpuExecutor(context),
            TextureVoxels<float, 1>{Texels->Handle(), Texels->FilteredHandle()});
    } else if (context.OnGpu()) {
      visit(GpuExecutor(context), any);
    } else if (Type == ScalarType::Float32) {
      visit(CpuExecutor(context),
            LinearVoxels<const float*, 1>{values.As<float>(), Size, Components});
    } else {
      visit(CpuExecutor(context), any);
    }
  }

private:
  Vec3i Size;
  ScalarType Type;
  int Components;
  Association Where;
  std::shared_ptr<const Texture> Texels;
  ResidentArray Plain; // used when there is no texture
};

} // namespace cudaflow
