#pragma once

#include "Mesh/RegularMesh.h"

namespace cudaflow {

/// Which values of a mask mark data. NaN never does.
struct MaskRule {
  CUDAFLOW_HOST_DEVICE bool Keeps(double value) const {
    return IsInverted ? value <= Threshold : value > Threshold;
  }

  double Threshold = 0.5;
  bool IsInverted = false;
};

/// Cells that hold no data: those that are flagged, and those with a flagged corner.
struct Blanking {
  template <class Real>
  CUDAFLOW_HOST_DEVICE bool Hides(const RegularMesh<Real>& grid, const Location<Real>& cell) const {
    return FlagsCell(Offset(grid.CellArraySize, grid.CellIndex(cell.Lo))) ||
           FlagsCorner(cell.Lo, cell.Hi);
  }

  /// Whether there is data at a position, which is in `cell`. A face of a hidden cell may have
  /// some, and `cell` then becomes the cell on the other side, or else the face alone.
  template <class Real>
  CUDAFLOW_HOST_DEVICE bool FindData(const RegularMesh<Real>& grid, const Vec3<Real>& local,
                                     Location<Real>& cell) const {
    if (cell.Where != LocationStatus::Inside || !Hides(grid, cell)) {
      return cell.Where == LocationStatus::Inside;
    }
    cell = AcrossFaces(grid, local, cell);
    return cell.Where == LocationStatus::Inside && !Hides(grid, cell);
  }

  template <class Real>
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Location<Real>
  AcrossFaces(const RegularMesh<Real>& grid, Vec3<Real> local, Location<Real> cell) const {
    const Vec3<Real> weight = grid.Uniform.SnapToFaces(cell.Weight);
    int faces = 0;
    for (int a = 0; a < 3; ++a) {
      faces |= cell.InverseSize[a] != 0 && (weight[a] == 0 || weight[a] == 1) ? 1 << a : 0;
    }
    CUDAFLOW_NO_UNROLL
    for (int crossed = faces; crossed != 0; crossed = (crossed - 1) & faces) {
      Location<Real> other = grid.Locate(MakeVec<3>([&](int a) {
        return ((crossed >> a) & 1) != 0 ? grid.Beyond(cell, a, weight[a] == 1) : local[a];
      }));
      if (other.Where == LocationStatus::Elsewhere ||
          (other.Where == LocationStatus::Inside && !Hides(grid, other))) {
        other.Weight = MakeVec<3>(
            [&](int a) { return other.Lo[a] != cell.Lo[a] ? 1 - weight[a] : weight[a]; });
        return other;
      }
    }
    grid.Uniform.ReduceToFace(cell.Lo, cell.Hi, cell.Weight);
    return cell;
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
