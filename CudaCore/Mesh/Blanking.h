#pragma once

#include "Base/Vec.h"

namespace cudaflow {

/// Which values of a mask mark data. NaN never does.
struct MaskRule {
  CUDAFLOW_HOST_DEVICE bool Keeps(double value) const {
    return IsInverted ? value <= Threshold : value > Threshold;
  }

  /// The share of a voxel that has data. With the usual threshold, a value may be that share.
  CUDAFLOW_HOST_DEVICE double ShareOf(double value) const {
    if (Threshold == 0.5 && value >= 0 && value <= 1) {
      return IsInverted ? 1 - value : value;
    }
    return Keeps(value) ? 1 : 0;
  }

  double Threshold = 0.5;
  bool IsInverted = false;
};

/// Cells that hold no data: those that are flagged, and those with a flagged corner.
struct Blanking {
  /// The flags of a mask have a 1 where it has no data. The six bits that VTK's own flags leave
  /// unused say how much of the voxel lies on the other side of its edge, in 128ths.
  CUDAFLOW_HOST_DEVICE static std::uint8_t MaskFlags(bool hasData, double share) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative
    const int beyond = Min(63, static_cast<int>(128 * (hasData ? 1 - share : share) + 0.5));
    return static_cast<std::uint8_t>(4 * beyond + (hasData ? 0 : 1));
  }

  /// Of the voxel round a point that has data.
  CUDAFLOW_HOST_DEVICE float ShareAt(Index point) const {
    const float beyond =
        PointFlags != nullptr ? static_cast<float>(PointFlags[point] >> 2) / 128 : 0;
    return FlagsPoint(point) ? beyond : 1 - beyond;
  }

  /// The data's edge is where the blend of those shares is a half. On it there is data.
  template <class Real>
  CUDAFLOW_HOST_DEVICE static bool IsWithinEdge(Real share) {
    return share > static_cast<Real>(0.4999);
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
