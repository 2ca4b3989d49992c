#pragma once

#include "Mesh/Blanking.h"
#include "Mesh/Grid.h"
#include "Mesh/LocationStatus.h"
#include "Mesh/UniformMesh.h"

namespace cudaflow {

/// A position's points and weights: two opposite corners of a cell, and the way from one to the
/// other. The indices may be read only if it is Inside.
template <class Real>
struct CellWeights {
  CUDAFLOW_HOST_DEVICE Real WeightOf(int corner) const {
    const Vec3<Real> sides = CornerOf(Vec3<Real>{1, 1, 1} - Weight, Weight, corner);
    return sides[0] * sides[1] * sides[2];
  }

  Vec3<Real> Weight;
  Vec3i Lo;
  Vec3i Hi; // equals Lo on a flat axis, and is 0 across a periodic seam
  LocationStatus Status;
};

/// Where a position lies in a mesh, with the shape of its cell.
template <class Real>
struct Location : CellWeights<Real> {
  CUDAFLOW_HOST_DEVICE Real CellDiagonal() const {
    return Norm(MakeVec<3>([&](int a) { return InverseSize[a] != 0 ? 1 / InverseSize[a] : 0; }));
  }

  /// The position along the grid's own axes, but just beyond the first or second face along one.
  CUDAFLOW_HOST_DEVICE Real Beyond(int a, bool second) const {
    return Corner[a] + static_cast<Real>(second ? 1.001 : -0.001) / InverseSize[a];
  }

  /// The position along the grid's own axes.
  Vec3<Real> Local;
  /// Weight = (Local - Corner) * InverseSize, unless the position had to be clamped.
  Vec3<Real> Corner;
  Vec3<Real> InverseSize; // signed; 0 on a flat axis
  bool IsOnHiddenCell;
};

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
    return LastReached(first, last, [&](int point) {
      return (x - static_cast<Real>(Coordinates[point])) * InverseSpacing >= 0;
    });
  }

  CUDAFLOW_HOST_DEVICE Real CoordinateOf(int point) const {
    return Type == Axis::Kind::Uniform ? Start + static_cast<Real>(point) * Spacing
                                       : static_cast<Real>(Coordinates[point]);
  }

  /// Signed.
  CUDAFLOW_HOST_DEVICE Real WidthOf(int cell) const {
    return Type == Axis::Kind::Uniform ? Spacing : CoordinateOf(cell + 1) - CoordinateOf(cell);
  }

  /// Whether this coordinate is beyond an end whose value goes on for ever.
  CUDAFLOW_HOST_DEVICE bool IsClamped(Real x) const {
    return Clamps && InversePeriod == 0 && (x < Low || x > High);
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

/// A Mesh as kernels see it. Only this and its UniformMesh turn a position into a cell. Positions
/// are relative to the grid's origin.
template <class Real>
struct RegularMesh {
  /// A position outside by no more than the tolerance is moved onto the boundary. NaN is outside.
  /// A face of a hidden cell may have data: the location is then in the cell on the other side, or
  /// else on the face alone.
  CUDAFLOW_HOST_DEVICE Location<Real> Locate(const Vec3<Real>& position) const {
    const Location<Real> cell = FindCell(Local(position));
    return cell.Status == LocationStatus::Inside && Hides(cell) ? LocateOnFaces(cell) : cell;
  }

  /// As Locate, with the last location as a hint, which it replaces. Returns whether the cell is
  /// another. A hint whose Corner is NaN never holds.
  CUDAFLOW_HOST_DEVICE bool Relocate(const Vec3<Real>& position, Location<Real>& hint) const {
    hint.Weight = (Local(position) - hint.Corner) * hint.InverseSize;
    if (IsInUnitCell(hint.Weight)) {
      return false;
    }
    hint = Locate(position);
    if (hint.Status != LocationStatus::Inside || hint.IsOnHiddenCell) {
      hint.Corner[0] = static_cast<Real>(NaN);
    }
    return true;
  }

  /// Those of Locate, to rounding, and sooner on a uniform mesh.
  CUDAFLOW_HOST_DEVICE CellWeights<Real> WeightsAt(const Vec3<Real>& position) const {
    CellWeights<Real> cell;
    if (IsUniform && IsWithinUniform(position, cell)) {
      return cell;
    }
    return Locate(position);
  }

  /// Sets the weights in a uniform mesh, unless the position needs Locate's care.
  CUDAFLOW_HOST_DEVICE bool IsWithinUniform(const Vec3<Real>& position,
                                            CellWeights<Real>& cell) const {
    auto place = Uniform.Locate(Uniform.ToIndex(position));
    const bool isWithin = place.ExcessSquared == 0 && IsInUnitCell(place.Weight) &&
                          (!HasFlatAxis || IsOnPlane(position)) && Uniform.Holds(place);
    cell = {place.Weight, place.Lo, place.Hi, LocationStatus::Inside};
    return isWithin;
  }

  /// From a position relative to the origin, or a world vector, to the grid's own axes.
  CUDAFLOW_HOST_DEVICE Vec3<Real> Local(const Vec3<Real>& relative) const {
    return Oriented ? Apply(ToLocal, relative) : relative;
  }

  CUDAFLOW_HOST_DEVICE bool InterpolatesInLogarithm() const {
    return Axes[0].InterpolatesInLogarithm || Axes[1].InterpolatesInLogarithm ||
           Axes[2].InterpolatesInLogarithm;
  }

  /// Drops the part of a world vector that points off a flat grid.
  CUDAFLOW_HOST_DEVICE Vec3<Real> Tangential(const Vec3<Real>& vector) const {
    return HasFlatAxis ? Apply(ToTangential, vector) : vector;
  }

  /// The geometric part of Locate, which knows no blanking.
  CUDAFLOW_HOST_DEVICE Location<Real> FindCell(const Vec3<Real>& local) const {
    Location<Real> cell;
    cell.Local = local;
    cell.IsOnHiddenCell = false;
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
    cell.Status = IsTolerated(excess) ? LocationStatus::Inside : LocationStatus::Outside;
    if (Uniform.IsBlock && !MoveIntoBlock(Uniform.Held, cell.Lo, cell.Hi) &&
        cell.Status == LocationStatus::Inside) {
      cell.Status = LocationStatus::Elsewhere;
    }
    return cell;
  }

  CUDAFLOW_HOST_DEVICE bool Hides(const CellWeights<Real>& cell) const {
    return Hidden.FlagsCell(Offset(CellArraySize, CellIndex(cell.Lo))) ||
           Hidden.FlagsCorner(cell.Lo, cell.Hi);
  }

  CUDAFLOW_HOST_DEVICE bool IsWithinEdge(const CellWeights<Real>& cell) const {
    Real share = 0;
    CUDAFLOW_NO_UNROLL
    for (int corner = 0; corner < 8; ++corner) {
      share += cell.WeightOf(corner) *
               Hidden.ShareAt(Offset(Hidden.Size, CornerOf(cell.Lo, cell.Hi, corner)));
    }
    return Blanking::IsWithinEdge(share) &&
           !Hidden.FlagsCell(Offset(CellArraySize, CellIndex(cell.Lo)));
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_RARE Location<Real> LocateOnFaces(Location<Real> cell) const {
    if (ReachesEdges && IsWithinEdge(cell)) {
      cell.IsOnHiddenCell = true;
      return cell;
    }
    const Vec3<Real> weight = Uniform.SnapToFaces(cell.Weight);
    int faces = 0;
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      faces |= cell.InverseSize[a] != 0 && (weight[a] == 0 || weight[a] == 1) ? 1 << a : 0;
    }
    CUDAFLOW_NO_UNROLL
    for (int crossed = faces; crossed != 0; crossed = (crossed - 1) & faces) {
      Location<Real> other = FindCell(MakeVec<3>([&](int a) {
        return ((crossed >> a) & 1) != 0 ? cell.Beyond(a, weight[a] == 1) : cell.Local[a];
      }));
      if (other.Status == LocationStatus::Elsewhere ||
          (other.Status == LocationStatus::Inside && !Hides(other))) {
        other.Weight = MakeVec<3>(
            [&](int a) { return other.Lo[a] != cell.Lo[a] ? 1 - weight[a] : weight[a]; });
        other.Local = cell.Local;
        other.IsOnHiddenCell = true;
        return other;
      }
    }
    Uniform.ReduceToFace(cell.Lo, cell.Hi, cell.Weight);
    cell.Status = Hides(cell) ? LocationStatus::Missing : LocationStatus::Inside;
    cell.IsOnHiddenCell = true;
    return cell;
  }

  /// Whether any position is interpolated from this point's or this cell's value.
  CUDAFLOW_HOST_DEVICE bool Shows(const Vec3i& node, Association association) const {
    if (association == Association::Cells) {
      const Vec3i far = MakeVec<3>([&](int a) { return Min(node[a] + 1, Hidden.Size[a] - 1); });
      return !Hides({{}, node, far, {}});
    }
    bool isInShownCell = Hidden.CellFlags == nullptr;
    CUDAFLOW_NO_UNROLL
    for (int corner = 0; corner < 8 && !isInShownCell; ++corner) {
      const Vec3i before = MakeVec<3>([&](int a) { return Max(0, node[a] - 1); });
      isInShownCell =
          !Hidden.FlagsCell(Offset(CellArraySize, CellIndex(CornerOf(before, node, corner))));
    }
    return isInShownCell && !Hidden.FlagsPoint(Offset(Hidden.Size, node));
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
  /// The same mesh, if IsUniform. Its Locate, which takes indices, and its held ranges serve any.
  UniformMesh<Real> Uniform;
  Blanking Hidden;
  Mat3<Real> ToLocal;
  Mat3<Real> ToTangential;
  Real ToleranceSquared;
  Vec3i CellArraySize;
  bool Oriented;
  bool HasFlatAxis;
  bool IsUniform;
  bool ReachesEdges;
};

} // namespace cudaflow
