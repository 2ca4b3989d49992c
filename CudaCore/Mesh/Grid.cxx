#include "Mesh/Grid.h"

#include "Base/Error.h"

#include <algorithm>

namespace cudaflow {
namespace {

/// Whether every coordinate is within `tolerance(i)` of `expected(i)`.
template <class Expected, class Tolerance>
bool Follows(const std::vector<double>& coordinates, Expected expected, Tolerance tolerance) {
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    if (!(std::abs(coordinates[i] - expected(static_cast<double>(i))) <= tolerance(i))) {
      return false;
    }
  }
  return true;
}

void ValidateAxis(const Axis& axis, char name) {
  if (axis.Points < 1) {
    throw Error("The grid has no points along ", name, ". Check the reader and its extent.");
  }
  if (!std::isfinite(axis.Start) || !std::isfinite(axis.Spacing)) {
    throw Error("The grid's coordinates along ", name, " are not finite. Check the reader.");
  }
  for (std::size_t i = 1; i < axis.Coordinates.size(); ++i) {
    if (!((axis.Coordinates[i] - axis.Coordinates[i - 1]) / axis.Spacing > 0) || axis.IsFlat()) {
      throw Error("The grid's ", name,
                  " coordinates must only rise or only fall, but turn or "
                  "repeat at index ",
                  i, ". Sort them, or use Extract Subset.");
    }
  }
  if (axis.Ends == Boundary::Periodic && axis.Type != Axis::Kind::Uniform) {
    throw Error("Boundary ", name,
                " is Periodic, but the axis is uneven, so the width of the cell "
                "across the seam is unknown. Use Periodic With Repeated End.");
  }
}

void ValidateLogarithm(const Grid& grid, int a) {
  const Axis& axis = grid.Axes[a];
  const double low = grid.Origin[a] + axis.Low();
  const double high = grid.Origin[a] + axis.High();
  if (grid.IsOriented() || axis.IsPeriodic()) {
    throw Error("Logarithmic ", "XYZ"[a], " does not go with ",
                grid.IsOriented() ? "a rotated image" : "a periodic boundary", ". Turn it off.");
  }
  if (low <= 0 && high >= 0) {
    throw Error("Logarithmic ", "XYZ"[a], " needs coordinates of one sign, but they run from ", low,
                " to ", high, ". Turn it off, or leave out 0 with Extract Subset.");
  }
}

} // namespace

Axis Axis::Uniform(int points, double spacing, double start) {
  Axis axis;
  axis.Points = points;
  axis.Spacing = spacing;
  axis.Start = start;
  return axis;
}

Axis Axis::FromCoordinates(std::vector<double> coordinates, double rounding) {
  const int points = static_cast<int>(coordinates.size());
  if (points <= 1) {
    return Uniform(points, 1, points == 1 ? coordinates[0] : 0);
  }
  const double first = coordinates.front();
  const double last = coordinates.back();
  Axis axis = Uniform(points, (last - first) / (points - 1), first);
  const auto even = [&](double i) { return first + i * axis.Spacing; };
  // Rounding that is a visible part of a cell cannot be told from stretching.
  const double side = std::abs(axis.Spacing);
  if (Follows(coordinates, even,
              [&](auto) { return Clamp(rounding, 1e-12 * side, 1e-2 * side); })) {
    return axis;
  }
  // The list is kept and the logarithm only guesses the cell, so a loose match is enough.
  const double growth = std::log(last / first) / (points - 1);
  const auto logarithmic = [&](double i) { return first * std::exp(i * growth); };
  const auto quarterCell = [&](std::size_t i) {
    return 0.25 * std::abs(coordinates[i] * std::expm1(-std::abs(growth)));
  };
  // Any nearly even axis far from 0 would match too, and is better measured from its own start.
  const bool grows = std::abs(std::log(last / first)) > 1;
  axis.Type = grows && Follows(coordinates, logarithmic, quarterCell) ? Kind::Logarithmic
                                                                      : Kind::Rectilinear;
  axis.Coordinates = std::move(coordinates);
  return axis;
}

bool Axis::IsPeriodic() const {
  return !IsFlat() && (Ends == Boundary::Periodic || Ends == Boundary::PeriodicWithRepeatedEnd);
}

int Axis::Cells() const {
  if (IsFlat()) {
    return 0;
  }
  return Ends == Boundary::Periodic ? Points : Points - 1;
}

double Axis::Coordinate(int point) const {
  return Type == Kind::Uniform ? Start + point * Spacing : Coordinates[point];
}

double Axis::SmallestCell() const {
  double smallest = std::abs(Spacing);
  for (std::size_t i = 1; i < Coordinates.size(); ++i) {
    smallest = Min(smallest, std::abs(Coordinates[i] - Coordinates[i - 1]));
  }
  return smallest;
}

void Grid::Validate() const {
  for (int a = 0; a < 3; ++a) {
    ValidateAxis(Axes[a], "XYZ"[a]);
    if (Axes[a].InterpolatesInLogarithm && !Axes[a].IsFlat()) {
      ValidateLogarithm(*this, a);
    }
  }
  if (!IsFinite(Origin)) {
    throw Error("The grid's origin is not finite. Check the reader.");
  }
  if (!std::isnormal(Determinant(Direction))) {
    throw Error("The grid's direction matrix has no inverse. Check the reader.");
  }
}

void Grid::ClosePeriodsAtLastPoint() {
  for (Axis& axis : Axes) {
    axis.Ends = axis.Ends == Boundary::Periodic ? Boundary::PeriodicWithRepeatedEnd : axis.Ends;
  }
}

Vec3i Grid::Size(Association association) const {
  return MakeVec<3>([&](int a) {
    const int points = Axes[a].HeldPoints().Count;
    return association == Association::Points ? points : Max(1, points - 1);
  });
}

int Grid::Dimension() const {
  return static_cast<int>(
      std::count_if(Axes.begin(), Axes.end(), [](const Axis& axis) { return !axis.IsFlat(); }));
}

bool Grid::IsUniform() const {
  return std::all_of(Axes.begin(), Axes.end(),
                     [](const Axis& axis) { return axis.Type == Axis::Kind::Uniform; });
}

bool Grid::HasPeriodicAxis() const {
  return std::any_of(Axes.begin(), Axes.end(), [](const Axis& axis) { return axis.IsPeriodic(); });
}

bool Grid::InterpolatesInLogarithm() const {
  return std::any_of(Axes.begin(), Axes.end(), [](const Axis& axis) {
    return axis.InterpolatesInLogarithm && !axis.IsFlat();
  });
}

double Grid::SmallestCellSide() const {
  double smallest = Infinity;
  for (const Axis& axis : Axes) {
    smallest = axis.IsFlat() ? smallest : Min(smallest, axis.SmallestCell());
  }
  return Dimension() == 0 ? 0 : smallest;
}

double Grid::CellDiagonal() const {
  return Norm(MakeVec<3>([&](int a) { return Axes[a].IsFlat() ? 0 : Axes[a].SmallestCell(); }));
}

double Grid::SeedTolerance() const {
  // vtkStreamTracer's share of the diagonal is many cells on a thin image. On a rectilinear grid it
  // allows nothing, but seeds on a face are often rounded to float.
  return IsImage() ? Min(1e-4 * Diagonal(), 0.5 * SmallestCellSide()) : 1e-3 * SmallestCellSide();
}

double Grid::ProbeTolerance() const {
  return 1e-3 * (IsImage() ? CellDiagonal() : SmallestCellSide());
}

Box Grid::Bounds() const {
  Box box{{Infinity, Infinity, Infinity}, {-Infinity, -Infinity, -Infinity}};
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3d local = MakeVec<3>(
        [&](int a) { return Axes[a].Coordinate(((corner >> a) & 1) * (Axes[a].Points - 1)); });
    const Vec3d world = Origin + Apply(Direction, local);
    for (int a = 0; a < 3; ++a) {
      box.Low[a] = Min(box.Low[a], world[a]);
      box.High[a] = Max(box.High[a], world[a]);
    }
  }
  return box;
}

} // namespace cudaflow
