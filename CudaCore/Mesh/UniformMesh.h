#pragma once

#include "Mesh/HeldRange.h"

namespace cudaflow {

/// Wraps cell numbers round a periodic axis with a multiplication, as division is slow.
struct Period {
  static constexpr int Reach = 1 << 30;

  static Period Of(int cells) {
    const auto count = static_cast<unsigned>(cells);
    return {count, DivideUp<unsigned>(Reach, count) * count, 0xFFFFFFFFU / count};
  }

  /// Right for cells within Reach of 0, and in range for all.
  CUDAFLOW_HOST_DEVICE int Wrap(int cell) const {
    const unsigned shifted = static_cast<unsigned>(cell) + WholeTurns;
    const auto turns = static_cast<unsigned>((std::uint64_t{shifted} * Reciprocal) >> 32U);
    const unsigned rest = shifted - turns * Cells; // `turns` may be one short
    return static_cast<int>(rest >= Cells ? rest - Cells : rest);
  }

  unsigned Cells; // 0 if the axis is not periodic
  unsigned WholeTurns;
  unsigned Reciprocal;
};

template <class Real>
CUDAFLOW_HOST_DEVICE bool IsInUnitCell(const Vec3<Real>& w) {
  return w[0] >= 0 && w[0] < 1 && w[1] >= 0 && w[1] < 1 && w[2] >= 0 && w[2] < 1;
}

/// A RegularMesh of the commonest kind: uniform, unrotated and with no blanking. Knowing that saves
/// a kernel half of its instructions and of its registers.
template <class Real>
struct UniformMesh {
  struct Place {
    Vec3i Lo;
    Vec3i Hi;
    /// Lo as an index coordinate, before any wrapping.
    Vec3<Real> Corner;
    Vec3<Real> Weight;
    /// The squared distance by which the position was moved to reach the grid, or NaN.
    Real ExcessSquared;
  };

  /// From a position relative to the origin. Always 0 along a flat axis.
  CUDAFLOW_HOST_DEVICE Vec3<Real> ToIndex(const Vec3<Real>& relative) const {
    return (relative - Start) * InverseSpacing;
  }

  /// The indices are always within the whole grid.
  CUDAFLOW_HOST_DEVICE Place Locate(const Vec3<Real>& index) const {
    Place place;
    place.ExcessSquared = 0;
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      Real x = index[a];
      int corner = FloorToInt(x);
      int lo = corner;
      if (static_cast<unsigned>(corner) > static_cast<unsigned>(LastCell[a])) {
        if (Periods[a].Cells != 0) {
          lo = Periods[a].Wrap(corner);
          if (corner < -Period::Reach || corner > Period::Reach) {
            place.ExcessSquared = static_cast<Real>(Infinity);
          }
        } else {
          lo = corner = corner < 0 ? 0 : LastCell[a];
          x = static_cast<Real>(index[a] < 0 ? 0 : lo + 1);
          place.ExcessSquared += Square((index[a] - x) * Spacing[a]);
        }
      }
      place.Lo[a] = lo;
      place.Hi[a] = lo + 1 == Seam[a] ? 0 : lo + 1;
      place.Corner[a] = static_cast<Real>(corner);
      place.Weight[a] = x - place.Corner[a];
    }
    return place;
  }

  /// Makes a weight 0 or 1 if only rounding keeps it from that: float32's, or the millionth by
  /// which Resample To Image shrinks its bounds.
  CUDAFLOW_HOST_DEVICE Vec3<Real> SnapToFaces(const Vec3<Real>& weight) const {
    return MakeVec<3>([&](int a) {
      const Real slack = static_cast<Real>(1e-6) * static_cast<Real>(Max(100, LastCell[a] + 1));
      return weight[a] <= slack ? Real{0} : weight[a] >= 1 - slack ? Real{1} : weight[a];
    });
  }

  /// Reduces a cell to the face, edge or point that a position lies on, so that no other corner
  /// counts. Returns whether it lies on any.
  CUDAFLOW_HOST_DEVICE bool ReduceToFace(Vec3i& lo, Vec3i& hi, Vec3<Real>& weight) const {
    const Vec3i before = hi - lo;
    weight = SnapToFaces(weight);
    lo = MakeVec<3>([&](int a) { return weight[a] == 1 ? hi[a] : lo[a]; });
    hi = MakeVec<3>([&](int a) { return weight[a] == 0 ? lo[a] : hi[a]; });
    return hi - lo != before;
  }

  /// Makes the indices this block's. Returns false if the place is in another.
  CUDAFLOW_HOST_DEVICE bool Holds(Place& place) const {
    return !IsBlock || MoveIntoBlock(Held, place.Lo, place.Hi);
  }

  Vec3<Real> Start;
  Vec3<Real> Spacing;
  Vec3<Real> InverseSpacing; // 0 on a flat axis
  Vec3i LastCell;
  Vec3i Seam; // the index that means point 0 again
  Vec3<Period> Periods;
  Vec3<HeldRange> Held;
  bool IsBlock;
};

} // namespace cudaflow
