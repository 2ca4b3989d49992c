#pragma once

// Voxels give the values at a node: `At(node)` returns `Width` consecutive components.

#include "Base/Values.h"
#include "Base/Vec.h"

namespace cudaflow {

/// An interleaved array. `Values` is a pointer or AnyValues.
template <class Values, int N>
struct LinearVoxels {
  static constexpr int Width = N;

  CUDAFLOW_HOST_DEVICE Index OffsetOf(const Vec3i& node) const {
    return Offset(Size, node) * (N == 3 ? 3 : Components) + Component;
  }

  CUDAFLOW_HOST_DEVICE auto At(const Vec3i& node) const {
    const Index first = OffsetOf(node);
    if constexpr (std::is_pointer_v<Values>) {
      return MakeVec<N>([&](int c) { return Data[first + c]; });
    } else {
      return Data.template Load<N>(first);
    }
  }

  /// Asks the CPU to load the cell at a node, which will be needed soon. Any node will do.
  CUDAFLOW_HOST_DEVICE void Prefetch([[maybe_unused]] const Vec3i& node) const {
#ifndef __CUDACC__
    if constexpr (std::is_pointer_v<Values>) {
      // As an integer, since the address need not lie in the array.
      const std::uintptr_t tuple = sizeof(*Data) * (N == 3 ? 3 : Components);
      const std::uintptr_t first =
          reinterpret_cast<std::uintptr_t>(Data) + Offset(Size, node) * tuple;
      CUDAFLOW_UNROLL
      for (int row = 0; row < 4; ++row) {
        const std::uintptr_t start = first + Offset(Size, {0, row % 2, row / 2}) * tuple;
        // NOLINTBEGIN(performance-no-int-to-ptr)
        __builtin_prefetch(reinterpret_cast<const void*>(start));
        __builtin_prefetch(reinterpret_cast<const void*>(start + 2 * tuple - 1));
        // NOLINTEND(performance-no-int-to-ptr)
      }
      asm volatile(""); // GCC drops a call that does nothing but prefetch
    }
#endif
  }

  CUDAFLOW_HOST_DEVICE LinearVoxels From(int component) const {
    return {Data, Size, Components, component};
  }

  Values Data;
  Vec3i Size;
  int Components = N;
  int Component = 0;
};

/// A texture of float scalars, of float vectors padded to four, or of double vectors spread over
/// two integer texels each. `At` is unfiltered: the weights are ours, and exact.
template <class T, int N>
struct TextureVoxels {
  static constexpr int Width = N;
  static constexpr int Components = N;

#ifdef __CUDACC__
  __device__ Vec<T, N> At(const Vec3i& node) const {
    const auto fetch = [&](auto texel, int x) {
      return tex3D<decltype(texel)>(Handle, x, node[1], node[2]);
    };
    if constexpr (N == 1) {
      return {fetch(float{}, node[0])};
    } else if constexpr (std::is_same_v<T, float>) {
      const float4 v = fetch(float4{}, node[0]);
      return {v.x, v.y, v.z};
    } else {
      const int4 xy = fetch(int4{}, 2 * node[0]);
      const int4 z = fetch(int4{}, 2 * node[0] + 1);
      return {__hiloint2double(xy.y, xy.x), __hiloint2double(xy.w, xy.z),
              __hiloint2double(z.y, z.x)};
    }
  }

  /// The texture unit's own blend at an index, for floats.
  __device__ Vec<T, N> Filter(const Vec3<float>& index) const {
    const auto fetch = [&](auto texel) {
      return tex3D<decltype(texel)>(Filtered, index[0] + 0.5F, index[1] + 0.5F, index[2] + 0.5F);
    };
    if constexpr (N == 1) {
      return {fetch(float{})};
    } else {
      const float4 v = fetch(float4{});
      return {v.x, v.y, v.z};
    }
  }
#else
  Vec<T, N> At(const Vec3i& node) const; // exists only on the GPU
#endif

  CUDAFLOW_HOST_DEVICE void Prefetch(const Vec3i& /*node*/) const {}
  CUDAFLOW_HOST_DEVICE TextureVoxels From(int /*component*/) const {
    return *this;
  }

  std::uint64_t Handle;
  std::uint64_t Filtered;
};

/// Vectors in any of those storages, for kernels that are compiled only once.
struct AnyVoxels {
  static constexpr int Width = 3;

  CUDAFLOW_HOST_DEVICE Vec3d At(const Vec3i& node) const {
#ifdef __CUDA_ARCH__
    if (Texture != 0) {
      return Plain.Data.Type == ScalarType::Float32
                 ? Cast<double>(TextureVoxels<float, 3>{Texture, 0}.At(node))
                 : TextureVoxels<double, 3>{Texture, 0}.At(node);
    }
#endif
    return Plain.At(node);
  }

  CUDAFLOW_HOST_DEVICE void Prefetch(const Vec3i& /*node*/) const {}

  /// It has the type of a texture too.
  LinearVoxels<AnyValues, 3> Plain;
  /// 0 if there is none.
  std::uint64_t Texture;
};

/// Pads vectors to four components, since textures have no three-component texels.
template <class T>
struct PadVectors {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Padded[i] = i % 4 == 3 ? T{0} : Vectors[i - i / 4];
  }

  const T* Vectors;
  T* Padded;
};

} // namespace cudaflow
