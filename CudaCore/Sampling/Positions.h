#pragma once

#include "Base/Matrix.h"
#include "Base/Values.h"
#include "Runtime/ResidentArray.h"

#include <variant>

namespace cudaflow {

/// The points of an image: world = Origin + Steps * (First + node).
struct Lattice {
  Vec3i Size{};
  Vec3d Origin{};
  Mat3d Steps = Identity;
  /// Not folded into the origin, so that a piece's points round as the whole image's do.
  Vec3i First{};
};

/// Where a kernel samples, relative to the sampled grid's origin.
class Positions {
public:
  /// Tuples of `stride` values that start with x, y and z, from which `origin` is subtracted.
  static Positions Explicit(const AnyValues& coordinates, int stride, const Vec3d& origin,
                            const int* cells = nullptr) {
    Positions positions;
    positions.Cells = cells;
    positions.Coordinates = coordinates;
    positions.Stride = stride;
    positions.Shift = -1.0 * origin;
    return positions;
  }

  /// The lattice's points, from number `first` on.
  static Positions On(const Lattice& lattice, Index first, const Vec3d& origin) {
    Positions positions;
    positions.Shift = lattice.Origin - origin;
    positions.Steps = lattice.Steps;
    positions.Size = lattice.Size;
    positions.First = NodeAt(lattice.Size, first);
    positions.Corner = lattice.First;
    return positions;
  }

  CUDAFLOW_HOST_DEVICE bool AreExplicit() const { return Stride > 0; }

  /// The points in a row of a lattice whose axes are x, y and z. Otherwise 0.
  int RowLength() const {
    const auto isAligned = [&](int a) {
      return Steps[a][(a + 1) % 3] == 0 && Steps[a][(a + 2) % 3] == 0;
    };
    return !AreExplicit() && isAligned(0) && isAligned(1) && isAligned(2) ? Size[0] : 0;
  }

  /// How far along its row a lattice's point 0 is.
  int FirstColumn() const { return First[0]; }

  CUDAFLOW_HOST_DEVICE Vec3d operator[](Index i) const {
    if (AreExplicit()) {
      return Shift + Coordinates.Load<3>(i * Stride);
    }
    // A launch covers far fewer than 2^31 points, and 32-bit division is several times faster.
    const auto size = Cast<unsigned>(Size);
    const unsigned x = First[0] + static_cast<unsigned>(i);
    const unsigned y = First[1] + x / size[0];
    const Vec3<unsigned> node{x % size[0], y % size[1], First[2] + y / size[1]};
    return Shift + Apply(Steps, Cast<double>(Corner + Cast<int>(node)));
  }

  /// Unless null, the cell of an explicit mesh that each lies in.
  const int* Cells = nullptr;

private:
  AnyValues Coordinates;
  int Stride = 0; // 0 for a lattice
  Vec3d Shift{};
  Mat3d Steps{};
  Vec3i Size{};
  Vec3i First{};
  Vec3i Corner{};
};

/// The points of a lattice, or an array of world positions.
using PointSet = std::variant<Lattice, ArrayView>;

/// In double, as a request can overflow any integer.
inline double CountPoints(const PointSet& points) {
  if (const auto* lattice = std::get_if<Lattice>(&points)) {
    return 1.0 * lattice->Size[0] * lattice->Size[1] * lattice->Size[2];
  }
  return static_cast<double>(std::get<ArrayView>(points).Tuples);
}

/// Keeps alive the Positions of some of those points.
struct ResidentPositions {
  ResidentPositions(Context& context, const PointSet& points, Index first, Index count,
                    const Vec3d& origin) {
    if (const auto* array = std::get_if<ArrayView>(&points)) {
      Copy = ResidentArray(context, array->Slice(first, count));
      View = Positions::Explicit(Copy.Values(), 3, origin);
    } else if (count > 0) {
      View = Positions::On(std::get<Lattice>(points), first, origin);
    }
  }

  ResidentArray Copy;
  Positions View;
};

} // namespace cudaflow
