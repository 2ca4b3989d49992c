#pragma once

#include "Field/CellField.h"
#include "Field/Voxels.h"
#include "Mesh/Mesh.h"
#include "Runtime/Launch.h"
#include "Runtime/ResidentArray.h"

namespace cudaflow {

/// An array with one tuple for each point, or each cell, of a mesh.
struct Field {
  ArrayView Array;
  Association At = Association::Points;
};

/// The first of the fields that is the same array as number `i`.
inline std::size_t FirstAlike(const std::vector<Field>& fields, std::size_t i) {
  const ArrayView& array = fields[i].Array;
  const bool isNamed = array.Values.Data != nullptr || array.Identity.Owner != nullptr;
  for (std::size_t first = 0; first < i && isNamed; ++first) {
    const ArrayView& other = fields[first].Array;
    if (other.Values.Data == array.Values.Data && other.Identity.Owner == array.Identity.Owner &&
        other.Components == array.Components && fields[first].At == fields[i].At) {
      return first;
    }
  }
  return i;
}

/// What a tuple takes in a ResidentField on a GPU.
std::size_t DeviceTupleBytes(const ArrayView& array);
/// The largest grid on which such an array has the storage that it would have on a small one.
Vec3i MostNodes(const Gpu& gpu, const ArrayView& array);

/// A field laid out for sampling. On a GPU that is a texture, for the types that have one.
class ResidentField {
public:
  ResidentField(Context& context, const Mesh& mesh, const Field& field);

  Association At() const { return Where; }
  const Vec3i& NodeCounts() const { return Size; }
  ArrayType GetType() const { return {Type, Components}; }

  /// Of a field on an explicit mesh, which has no texture.
  CellField OnCells() const { return {Plain.Values(), Components, Where}; }

  AnyVoxels AnyVectors() const {
    return {{{Plain.Values().Data, Type}, Size}, Texels ? Texels->Handle() : 0};
  }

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

/// A mesh, and some fields on it.
struct DataSet {
  Mesh Space;
  std::vector<Field> Fields;
};

struct ResidentData {
  ResidentData(Context& context, const DataSet& data);

  ResidentMesh Space;
  std::vector<ResidentField> Fields;
};

} // namespace cudaflow
