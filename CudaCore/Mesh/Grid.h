#pragma once

#include "Base/Box.h"
#include "Base/Matrix.h"
#include "Mesh/CoordinateSystem.h"

#include <array>
#include <optional>
#include <vector>

namespace cudaflow {

/// What lies beyond the two ends of an axis. The numbers are stored in users' state files.
enum class Boundary : std::uint8_t {
  Open = 0,
  /// One more cell joins the last point to the first.
  Periodic = 1,
  /// The last point is the first one again.
  PeriodicWithRepeatedEnd = 2,
  /// For sampling: the value at the end goes on for ever.
  Clamp = 3,
  /// For solvers: nothing flows through the end.
  Wall = 4
};

enum class Association : std::uint8_t { Points, Cells };

/// The coordinates of a grid's points along one of its axes, measured from its origin.
struct Axis {
  enum class Kind : std::uint8_t { Uniform, Logarithmic, Rectilinear };

  struct Range {
    int First = 0;
    int Count = 0;
  };

  static Axis Uniform(int points, double spacing, double start = 0);
  /// Rising or falling. Uniform and logarithmic axes are recognised, as they need no search;
  /// `rounding` is the error that storage may have left in a coordinate.
  static Axis FromCoordinates(std::vector<double> coordinates, double rounding = 0);

  /// An axis with no length, such as Resample To Image makes of a plane, is flat too.
  bool IsFlat() const { return Points == 1 || Spacing == 0; }
  bool IsPeriodic() const;
  /// Counts the cell across a periodic seam.
  int Cells() const;
  double Coordinate(int point) const;
  /// The ends of the cells, in rising order.
  double Low() const { return Min(Start, Coordinate(Cells())); }
  double High() const { return Max(Start, Coordinate(Cells())); }
  double SmallestCell() const;
  Range HeldPoints() const { return Held.value_or(Range{0, Points}); }

  Kind Type = Kind::Uniform;
  int Points = 1;
  double Start = 0;
  /// Signed. The mean, if the axis is not even.
  double Spacing = 1;
  /// Empty if the axis is even.
  std::vector<double> Coordinates;
  Boundary Ends = Boundary::Open;
  /// Whether samples are blended by the logarithm of the world coordinate, which suits power laws.
  bool InterpolatesInLogarithm = false;
  /// The points whose values are here, if this is one block of a larger grid. They may run over a
  /// periodic seam.
  std::optional<Range> Held;
};

/// A structured grid with straight axes: world = Origin + Direction * coordinates.
///
/// Kernels work with positions relative to Origin, subtracted in double, so a grid far from the
/// world's origin loses nothing.
struct Grid {
  /// Throws Error if this describes no usable grid.
  void Validate() const;

  /// For data on cells, whose periods have no cell beyond the last point.
  void ClosePeriodsAtLastPoint();

  /// The size of the arrays held here.
  Vec3i Size(Association association = Association::Points) const;
  int Dimension() const;
  bool IsUniform() const;
  bool IsOriented() const { return Direction != Identity; }
  bool HasPeriodicAxis() const;
  bool InterpolatesInLogarithm() const;

  /// Over the axes that are not flat; 0 for a single point.
  double SmallestCellSide() const;
  double CellDiagonal() const;

  /// The world box round the points.
  Box Bounds() const;
  double LongestSide() const {
    const Vec3d sides = Bounds().High - Bounds().Low;
    return Max(sides[0], Max(sides[1], sides[2]));
  }
  double Diagonal() const { return Norm(Bounds().High - Bounds().Low); }

  /// How far outside a seed may lie, to be moved onto the boundary.
  double SeedTolerance() const;
  /// How far outside a point may lie, and still be sampled.
  double ProbeTolerance() const;

  /// VTK gives images other tolerances than rectilinear grids, whose axes may differ in units.
  bool IsImage() const { return !IsRectilinear || Dimension() == 0; }

  Vec3d Origin{};
  Mat3d Direction = Identity;
  std::array<Axis, 3> Axes;
  bool IsRectilinear = false;
  /// Whether a cell with a blanked corner has data up to the edge: see Blanking.
  bool ReachesEdges = false;
  CoordinateSystem System{};
};

} // namespace cudaflow
