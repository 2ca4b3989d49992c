#pragma once

#include "Mesh/Grid.h"
#include "Mesh/UniformMesh.h"

namespace cudaflow {

enum class LocationStatus : std::uint8_t {
  Inside,
  Outside,
  /// Inside the grid, in a block that is not held here.
  Elsewhere
};

/// How a position is given.
enum class Frame : std::uint8_t {
  /// In the world, less the grid's origin.
  World,
  /// Point i of an axis is at i. Flat axes ignore their coordinate, here and below.
  Index,
  /// The index over the number of cells: 0 at the first point, and 1 at the last or a period on.
  Normalised
};

/// A position as a sampler needs it: two corners of a cell, and the way from one to the other.
template <class Real>
struct Location {
  Vec3i Lo;
  Vec3i Hi; // equals Lo on a flat axis, and is 0 across a periodic seam
  Vec3<Real> Weight;
  /// Weight = (local position - Corner) * InverseSize, unless the position had to be clamped.
  Vec3<Real> Corner;
  Vec3<Real> InverseSize; // signed; 0 on a flat axis
  LocationStatus Where;
};

/// Of a cell with this InverseSize.
template <class Real>
CUDAFLOW_HOST_DEVICE Real DiagonalOf(const Vec3<Real>& inverseSize) {
  return Norm(MakeVec<3>([&](int a) { return inverseSize[a] != 0 ? 1 / inverseSize[a] : 0; }));
}

template <class Real>
struct MeshAxis {
  /// The cell round a coordinate in [Low, High]. A point on an inner face is in the later cell.
  CUDAFLOW_HOST_DEVICE int CellOf(Real x) const {
    if (Type == Axis::Kind::Uniform) {
      return Min(static_cast<int>((x - Start) * InverseSpacing), LastCell);
    }
    int first = 0;
    int last = LastCell;
    if (Type == Axis::Kind::Logarithmic) {
      const auto guess = static_cast<int>(std::log(x / Start) * InverseGrowth);
      first = Clamp(guess - 1, 0, LastCell);
      last = Clamp(guess + 1, 0, LastCell);
    }
    while (first < last) {
      const int middle = last - (last - first) / 2;
      const bool reached = (x - static_cast<Real>(Coordinates[middle])) * InverseSpacing >= 0;
      first = reached ? middle : first;
      last = reached ? last : middle - 1;
    }
    return first;
  }

  CUDAFLOW_HOST_DEVICE Real CoordinateOf(int point) const {
    return Type == Axis::Kind::Uniform ? Start + static_cast<Real>(point) * Spacing
                                       : static_cast<Real>(Coordinates[point]);
  }

  /// Signed.
  CUDAFLOW_HOST_DEVICE Real WidthOf(int cell) const {
    return Type == Axis::Kind::Uniform ? Spacing : CoordinateOf(cell + 1) - CoordinateOf(cell);
  }

  /// The coordinate whose interpolation weight is the index's fraction. Beyond an open end the last
  /// cell goes on.
  CUDAFLOW_HOST_DEVICE Real CoordinateAt(Real index) const {
    if (InverseSpacing == 0) {
      return Start;
    }
    const auto cells = static_cast<Real>(LastCell + 1);
    index -= InversePeriod != 0 ? cells * std::floor(index / cells) : 0;
    const int cell = Clamp(FloorToInt(index), 0, LastCell);
    const Real fraction = index - static_cast<Real>(cell);
    if (InterpolatesInLogarithm) {
      const Real corner = CoordinateOf(cell) - WorldZero;
      return CoordinateOf(cell) +
             corner * std::expm1(fraction * std::log1p(WidthOf(cell) / corner));
    }
    return CoordinateOf(cell) + fraction * WidthOf(cell);
  }

  Real Low;
  Real High;
  Real Start;
  Real Spacing;
  Real InverseSpacing; // 0 on a flat axis
  Real InversePeriod;  // 0 unless periodic
  Real InverseGrowth;
  Real Rounding;  // a position this far outside is on the boundary, whatever the tolerance
  Real WorldZero; // where the world coordinate is 0, on an unrotated grid
  const double* Coordinates;
  int LastCell;
  int Seam; // the index that means point 0 again
  Axis::Kind Type;
  bool Clamps;
  bool InterpolatesInLogarithm;
};

/// A Grid as kernels see it. Nothing but it and its UniformMesh turns a position into a cell.
template <class Real>
struct RegularMesh {
  /// From a position relative to the origin, or a world vector, to the grid's own axes.
  CUDAFLOW_HOST_DEVICE Vec3<Real> Local(const Vec3<Real>& relative) const {
    return Oriented ? Apply(ToLocal, relative) : relative;
  }

  CUDAFLOW_HOST_DEVICE Vec3<Real> Local(const Vec3<Real>& position, Frame frame) const {
    if (frame == Frame::World) {
      return Local(position);
    }
    return MakeVec<3>([&](int a) {
      const auto scale = static_cast<Real>(frame == Frame::Index ? 1 : Axes[a].LastCell + 1);
      return Axes[a].CoordinateAt(scale * position[a]);
    });
  }

  CUDAFLOW_HOST_DEVICE bool InterpolatesInLogarithm() const {
    return Axes[0].InterpolatesInLogarithm || Axes[1].InterpolatesInLogarithm ||
           Axes[2].InterpolatesInLogarithm;
  }

  /// Drops the part of a world vector that points off a flat grid.
  CUDAFLOW_HOST_DEVICE Vec3<Real> Tangential(const Vec3<Real>& vector) const {
    return HasFlatAxis ? Apply(ToTangential, vector) : vector;
  }

  /// A position outside by no more than the tolerance is moved onto the boundary. NaN is outside.
  /// Only the indices of a cell that is Inside may be read.
  CUDAFLOW_HOST_DEVICE Location<Real> Locate(const Vec3<Real>& local) const {
    Location<Real> cell;
    Vec3<Real> excess;
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      const MeshAxis<Real>& axis = Axes[a];
      Real x = local[a];
      Real turns = 0;
      if (axis.InversePeriod != 0) {
        turns = (axis.High - axis.Low) * std::floor((x - axis.Low) * axis.InversePeriod);
      }
      const Real inside = Clamp(x - turns, axis.Low, axis.High);
      if (axis.InversePeriod == 0) {
        excess[a] = axis.Clamps ? 0 * x : x - inside; // 0 * x keeps NaN
        x = inside;
      } else {
        excess[a] = 0 * x;
      }
      const int lo = axis.CellOf(inside);
      Real corner = axis.Start + static_cast<Real>(lo) * axis.Spacing;
      cell.InverseSize[a] = axis.InverseSpacing;
      if (axis.Type != Axis::Kind::Uniform) {
        corner = static_cast<Real>(axis.Coordinates[lo]);
        cell.InverseSize[a] = 1 / (static_cast<Real>(axis.Coordinates[lo + 1]) - corner);
      }
      cell.Corner[a] = corner + turns;
      cell.Weight[a] = (x - cell.Corner[a]) * cell.InverseSize[a];
      cell.Lo[a] = lo;
      cell.Hi[a] = lo + 1 == axis.Seam ? 0 : lo + 1;
    }
    cell.Where = IsTolerated(excess) ? LocationStatus::Inside : LocationStatus::Outside;
    if (Uniform.IsBlock && !MoveIntoBlock(Uniform.Held, cell.Lo, cell.Hi) &&
        cell.Where == LocationStatus::Inside) {
      cell.Where = LocationStatus::Elsewhere;
    }
    return cell;
  }

  /// A coordinate just beyond the cell's first or second face along an axis that is not flat.
  CUDAFLOW_HOST_DEVICE static Real Beyond(const Location<Real>& cell, int a, bool second) {
    return cell.Corner[a] + static_cast<Real>(second ? 1.001 : -0.001) / cell.InverseSize[a];
  }

  /// Where the cell's own value lies in a cell-centred array.
  CUDAFLOW_HOST_DEVICE Vec3i CellIndex(const Vec3i& lo) const {
    return MakeVec<3>([&](int a) { return Min(lo[a], CellArraySize[a] - 1); });
  }

  CUDAFLOW_HOST_DEVICE bool IsOnPlane(const Vec3<Real>& local) const {
    const auto off = [&](int a) {
      return Axes[a].InverseSpacing == 0 && local[a] != Axes[a].Start;
    };
    return !off(0) && !off(1) && !off(2);
  }

  CUDAFLOW_HOST_DEVICE bool IsTolerated(const Vec3<Real>& excess) const {
    return Dot(excess, excess) <= ToleranceSquared ||
           (std::abs(excess[0]) <= Axes[0].Rounding && std::abs(excess[1]) <= Axes[1].Rounding &&
            std::abs(excess[2]) <= Axes[2].Rounding);
  }

  Vec3<MeshAxis<Real>> Axes;
  /// The same grid, if IsUniform: which also says that it is unrotated and not blanked. Its held
  /// ranges apply to any grid.
  UniformMesh<Real> Uniform;
  Mat3<Real> ToLocal;
  Mat3<Real> ToTangential;
  Real ToleranceSquared;
  Vec3i CellArraySize;
  bool Oriented;
  bool HasFlatAxis;
  bool IsUniform;
};

} // namespace cudaflow
