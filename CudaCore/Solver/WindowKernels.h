#pragma once

#include "Solver/DenoiseKernels.h"

namespace cudaflow {

constexpr int WindowCount = 8;

/// Draws some of the samples that have a weight, each with the same chance.
struct DrawSamples {
  /// The least of some random numbers, whose low bits are the nodes' offsets.
  struct Draws {
    static constexpr std::uint64_t None = ~std::uint64_t{0};
    static constexpr std::uint64_t OffsetBits = (std::uint64_t{1} << 36U) - 1;

    CUDAFLOW_HOST_DEVICE void Merge(const Draws& other) {
      Keys = MakeVec<WindowCount>([&](int w) { return Min(Keys[w], other.Keys[w]); });
    }

    Vec<std::uint64_t, WindowCount> Keys{None, None, None, None, None, None, None, None};
  };

  CUDAFLOW_HOST_DEVICE Draws operator()(Index i) const {
    return {MakeVec<WindowCount>([&](int w) {
      return Weights[i] > 0 ? (MixBits(w + 1, i) & ~Draws::OffsetBits) | i : Draws::None;
    })};
  }

  const float* Weights;
};

/// Copies boxes of samples into one grid, with a layer that is not fluid after each.
struct GatherWindows {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& item) const {
    const int layer = item[Axis] % (Window[Axis] + 1);
    const Vec3i node = Corners[item[Axis] / (Window[Axis] + 1)] + WithIndex(item, Axis, layer);
    const bool isFluid = layer < Window[Axis] && Data.Round.IsFluid(node);
    const Index i = Offset(Size, item);
    Mask[i] = isFluid ? 1 : 0;
    Confidences[i] = isFluid ? Weights[Data.Round.At(node)] : 0;
    Vectors[i] = isFluid ? Data.At(node) : Vec3d{};
  }

  Samples Data;
  const float* Weights;
  Vec<Vec3i, WindowCount> Corners;
  Vec3i Window;
  /// The one along which they follow each other.
  int Axis;
  Vec3i Size;
  Vec3d* Vectors;
  float* Confidences;
  std::uint8_t* Mask;
};

} // namespace cudaflow
