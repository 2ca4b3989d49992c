#pragma once

#include <cstdint>

namespace cudaflow {

enum class LocationStatus : std::uint8_t {
  Inside,
  Outside,
  /// For another to find: in a block that is not held here, or beyond the reach of a hint.
  Elsewhere,
  /// Inside the mesh, where it has no data.
  Missing
};

/// How far outside a mesh a position may lie, and still count as on its boundary.
struct Tolerance {
  double Distance = 0;
  /// In an explicit mesh, this share of a cell's diagonal is allowed too.
  double Cells = 0;
};

} // namespace cudaflow
