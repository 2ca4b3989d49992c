#pragma once

// A GPU's own trilinear filter, and its twin in software. Both take the taps of
// Interpolation::TextureUnit.

#include "Field/Taps.h"
#include "Field/Voxels.h"

namespace cudaflow::texture_unit {

/// A position as the card takes it: whole nodes, and 256ths of the way to the next.
struct Place {
  CUDAFLOW_HOST_DEVICE explicit Place(const Vec3<Taps>& stencil) {
    for (int a = 0; a < 3; ++a) {
      const Taps& taps = stencil[a];
      const int steps = taps.Last > taps.First ? static_cast<int>(256 * taps.Weight[2]) : 0;
      Lo[a] = taps.Node[steps == 256 ? taps.Last : taps.First];
      Hi[a] = taps.Node[taps.Last];
      Steps[a] = steps % 256;
    }
  }

  Vec3i Lo;
  Vec3i Hi;
  Vec3i Steps;
};

/// The card shares 256 among the corners in whole numbers: along z, then x, then y. NVIDIA does not
/// document how it rounds; this is what its answers to single texels show.
template <class Voxels>
CUDAFLOW_HOST_DEVICE Vec<double, Voxels::Width> BlendInSoftware(const Voxels& voxels,
                                                                const Place& place) {
  const auto part = [](int whole, int steps) { return (whole * steps + 128) / 256; };
  Vec<double, Voxels::Width> sum{};
  CUDAFLOW_NO_UNROLL
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3i upper = CornerOf(Vec3i{}, Vec3i{1, 1, 1}, corner);
    const int plane = upper[2] == 1 ? place.Steps[2] : 256 - place.Steps[2];
    const int edge =
        upper[0] == 1 ? part(plane, place.Steps[0]) : plane - part(plane, place.Steps[0]);
    const int diagonal = part(edge, upper[0] == 1 ? place.Steps[1] : 256 - place.Steps[1]);
    const int share = upper[0] == upper[1] ? diagonal : edge - diagonal;
    if (share > 0) {
      sum = sum + share / 256.0 * Cast<double>(voxels.At(CornerOf(place.Lo, place.Hi, corner)));
    }
  }
  return sum;
}

/// The card blends float textures, except across a periodic seam and beside NaN, which it may read
/// at a weight of 0.
template <class Voxels>
CUDAFLOW_HOST_DEVICE Vec<double, Voxels::Width> Blend(const Voxels& voxels,
                                                      const Vec3<Taps>& stencil) {
  const Place place(stencil);
#ifdef __CUDA_ARCH__
  if constexpr (std::is_same_v<Voxels, TextureVoxels<float, Voxels::Width>>) {
    if (place.Hi[0] >= place.Lo[0] && place.Hi[1] >= place.Lo[1] && place.Hi[2] >= place.Lo[2]) {
      const auto value =
          voxels.Filter(Cast<float>(place.Lo) + (1.0F / 256) * Cast<float>(place.Steps));
      if (IsFinite(value)) {
        return Cast<double>(value);
      }
    }
  }
#endif
  return BlendInSoftware(voxels, place);
}

} // namespace cudaflow::texture_unit
