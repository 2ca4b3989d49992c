#pragma once

#include "Field/Voxels.h"

#include <cstring>

namespace cudaflow {

/// Corners of a vector field for the CPU, each in one SIMD register. Every lane does exactly the
/// arithmetic of Corners.
template <class Real>
class PackedCorners {
public:
  template <class Voxels>
  static PackedCorners Fetch(const Voxels& voxels, const Vec3i& lo, const Vec3i& hi) {
    return FetchByValue(voxels, lo, hi);
  }

  /// Reads four values at each corner, except in a cell where that would pass the array's end.
  template <class T>
  static PackedCorners Fetch(const LinearVoxels<const T*, 3>& voxels, const Vec3i& lo,
                             const Vec3i& hi) {
    const Vec3i& size = voxels.Size;
    if (Max(lo[2], hi[2]) == size[2] - 1 && Max(lo[1], hi[1]) == size[1] - 1) {
      return FetchByValue(voxels, lo, hi);
    }
    using Stored [[gnu::vector_size(4 * sizeof(T))]] = T;
    const T* first = voxels.Data + 3 * Offset(size, lo);
    const Vec3<Index> step =
        Cast<Index>(hi - lo) * Vec3<Index>{3, Index{3} * size[0], Index{3} * size[0] * size[1]};
    PackedCorners corners;
    CUDAFLOW_UNROLL
    for (int corner = 0; corner < 8; ++corner) {
      Stored stored;
      std::memcpy(&stored,
                  first + (corner & 1) * step[0] + ((corner >> 1) & 1) * step[1] +
                      (corner >> 2) * step[2],
                  sizeof(stored));
      corners.Values[corner] = Lanes{static_cast<Real>(stored[0]), static_cast<Real>(stored[1]),
                                     static_cast<Real>(stored[2]), static_cast<Real>(stored[3])};
    }
    return corners;
  }

  void Clear(int corner) { Values[corner] = Lanes{}; }

  Vec3<Real> Blend(const Vec3<Real>& weight) const {
    const auto lerp = [](const Lanes& a, const Lanes& b, Real t) { return (1 - t) * a + t * b; };
    const auto row = [&](int first) { return lerp(Values[first], Values[first + 1], weight[0]); };
    const auto slice = [&](int first) { return lerp(row(first), row(first + 2), weight[1]); };
    const Lanes result = lerp(slice(0), slice(4), weight[2]);
    return {result[0], result[1], result[2]};
  }

  Vec3<Real> WeightedSum(const Vec3<Real>& weight) const {
    const Lanes face = Lanes{1 - weight[0], weight[0], 1 - weight[0], weight[0]} *
                       Lanes{1 - weight[1], 1 - weight[1], weight[1], weight[1]};
    const Lanes low = face * (1 - weight[2]);
    const Lanes high = face * weight[2];
    const Lanes sum = low[0] * Values[0] + low[1] * Values[1] + low[2] * Values[2] +
                      low[3] * Values[3] + high[0] * Values[4] + high[1] * Values[5] +
                      high[2] * Values[6] + high[3] * Values[7];
    return {sum[0], sum[1], sum[2]};
  }

private:
  using Lanes [[gnu::vector_size(4 * sizeof(Real))]] = Real;

  template <class Voxels>
  static PackedCorners FetchByValue(const Voxels& voxels, const Vec3i& lo, const Vec3i& hi) {
    PackedCorners corners;
    CUDAFLOW_UNROLL
    for (int corner = 0; corner < 8; ++corner) {
      const Vec3<Real> v = Cast<Real>(voxels.At(CornerOf(lo, hi, corner)));
      corners.Values[corner] = Lanes{v[0], v[1], v[2], 0};
    }
    return corners;
  }

  Lanes Values[8];
};

} // namespace cudaflow
