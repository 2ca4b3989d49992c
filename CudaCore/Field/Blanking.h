#pragma once

#include "Field/Locator.h"

namespace cudaflow {

/// Cells that hold no data: those that are flagged, and those with a flagged corner.
struct Blanking {
  template <class Real>
  CUDAFLOW_HOST_DEVICE bool Hides(const Locator<Real>& grid, const Cell<Real>& cell) const {
    return FlagsCell(Offset(grid.CellArraySize, grid.CellIndex(cell.Lo))) ||
           FlagsCorner(cell.Lo, cell.Hi);
  }

  CUDAFLOW_HOST_DEVICE bool FlagsCell(Index cell) const {
    return CellFlags != nullptr && (CellFlags[cell] & CellBits) != 0;
  }

  CUDAFLOW_HOST_DEVICE bool FlagsPoint(Index point) const {
    return PointFlags != nullptr && (PointFlags[point] & PointBits) != 0;
  }

  CUDAFLOW_HOST_DEVICE bool FlagsCorner(const Vec3i& lo, const Vec3i& hi) const {
    bool flagged = false;
    CUDAFLOW_NO_UNROLL
    for (int corner = 0; corner < 8 && PointFlags != nullptr; ++corner) {
      flagged = flagged || FlagsPoint(Offset(Size, CornerOf(lo, hi, corner)));
    }
    return flagged;
  }

  CUDAFLOW_HOST_DEVICE bool IsEmpty() const {
    return PointFlags == nullptr && CellFlags == nullptr;
  }

  const std::uint8_t* PointFlags = nullptr;
  const std::uint8_t* CellFlags = nullptr;
  Vec3i Size{};
  std::uint8_t PointBits = 0;
  std::uint8_t CellBits = 0;
};

} // namespace cudaflow
