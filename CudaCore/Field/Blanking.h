#pragma once

#include "Field/Locator.h"

namespace cudaflow {

/// Cells that hold no data: those that are flagged, and those with a flagged corner.
struct Blanking {
  template <class Real>
  CUDAFLOW_HOST_DEVICE bool Hides(const Locator<Real>& grid, const Cell<Real>& cell) const {
    if (CellFlags != nullptr &&
        (CellFlags[Offset(grid.CellArraySize, grid.CellIndex(cell.Lo))] & CellBits) != 0) {
      return true;
    }
    if (PointFlags == nullptr) {
      return false;
    }
    int flags = 0;
    CUDAFLOW_NO_UNROLL
    for (int corner = 0; corner < 8; ++corner) {
      flags |= PointFlags[Offset(Size, MakeVec<3>([&](int a) {
                                   return ((corner >> a) & 1) != 0 ? cell.Hi[a] : cell.Lo[a];
                                 }))];
    }
    return (flags & PointBits) != 0;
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
