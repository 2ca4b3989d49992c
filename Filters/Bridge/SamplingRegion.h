#pragma once

#include "Base/Error.h"

#include <cmath>

namespace cudaflow::bridge {

inline void RequireSamplingBounds(int axis, double low, double high) {
  if (!(high >= low && std::isfinite(high - low))) {
    throw Error("Sampling Bounds along ", "XYZ"[axis], " run from ", low, " to ", high,
                ". Give two finite numbers, the lower one first.");
  }
}

inline void RequireSamplingDimension(int points) {
  if (points < 1) {
    throw Error("Sampling Dimensions must all be at least 1, but one is ", points, '.');
  }
}

} // namespace cudaflow::bridge
