#pragma once

#include "Base/Config.h"

namespace cudaflow {

/// Bits that depend on the seed and the counter alone (SplitMix64).
CUDAFLOW_HOST_DEVICE inline std::uint64_t MixBits(std::uint64_t seed, std::uint64_t counter) {
  std::uint64_t z = (counter + 1) * 0x9E3779B97F4A7C15ULL + seed * 0xD1B54A32D192ED03ULL;
  z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  z = (z ^ (z >> 27U)) * 0x94D049BB133111EBULL;
  return z ^ (z >> 31U);
}

/// A number in (0, 1]. Every device, and every split of the work, draws the same one.
CUDAFLOW_HOST_DEVICE inline double UniformRandom(std::uint64_t seed, std::uint64_t counter) {
  return static_cast<double>((MixBits(seed, counter) >> 11U) + 1) * 0x1p-53;
}

} // namespace cudaflow
