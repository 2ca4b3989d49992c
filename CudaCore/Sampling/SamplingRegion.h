#pragma once

#include "Mesh/Grid.h"

#include <optional>

namespace cudaflow {

/// Where a new image is to lie, as users give it.
struct SamplingRegion {
  Vec3i Dimensions{};
  /// Along the world's axes. Unless it is set, the image covers the input.
  std::optional<Box> Bounds{};
  /// If set, points lie this far apart, from the low corner on, as many as fit.
  std::optional<Vec3d> Spacing{};
};

// These throw Error.
void RequireSamplingBounds(int axis, double low, double high);
void RequireSamplingDimension(int points);

/// The image of Resample To Image. `input` is read only if the region has no box.
Grid ImageOver(const SamplingRegion& region, const Box& input);

} // namespace cudaflow
