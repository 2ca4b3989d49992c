#include "Mesh/Metric.h"

#include "Base/Error.h"

namespace cudaflow {
namespace {

/// The values of the polar axis at the poles. A cylinder has only one.
Vec<double, 2> PolesOf(Coordinates kind) {
  return kind == Coordinates::Geographic  ? Vec<double, 2>{-90, 90}
         : kind == Coordinates::Spherical ? Vec<double, 2>{0, Pi}
                                          : Vec<double, 2>{0, Infinity};
}

/// In cells. Files give longitudes to as few as two decimals.
constexpr double Rounding = 0.1;

bool IsNearlyEven(const Axis& axis) {
  bool isEven = true;
  for (int i = 0; i < axis.Points; ++i) {
    isEven = isEven && std::abs((axis.Coordinate(i) - axis.Start) / axis.Spacing - i) < Rounding;
  }
  return isEven;
}

void RequireRanges(const Grid& grid) {
  const CoordinateSystem& system = grid.System;
  const Box box = grid.Bounds();
  const auto require = [&](bool holds, int a, const char* meaning) {
    if (!holds) {
      throw Error("In these Coordinates, ", "xyz"[a], " is ", meaning, ", but it runs from ",
                  box.Low[a], " to ", box.High[a],
                  ". Choose other Coordinates, or reorder and convert the axes.");
    }
  };
  const bool isGeographic = system.Kind == Coordinates::Geographic;
  if (!isGeographic) {
    require(box.Low[0] >= -1e-6 * box.High[0] && box.High[0] > 0, 0, "the radius");
  }
  if (system.Kind != Coordinates::Cylindrical) {
    const Vec<double, 2> poles = PolesOf(system.Kind);
    const double slack = 1e-6 * system.FullTurn();
    require(box.Low[1] >= poles[0] - slack && box.High[1] <= poles[1] + slack, 1,
            isGeographic ? "the latitude in degrees" : "the colatitude in radians");
  }
  require(box.Sides()[system.AzimuthAxis()] <= 2 * system.FullTurn(), system.AzimuthAxis(),
          isGeographic ? "the longitude in degrees" : "an angle in radians");
}

} // namespace

void UseCoordinates(Grid& grid, const CoordinateSystem& system, Association association,
                    bool isExplicit) {
  grid.System = system;
  if (!system.IsCurved()) {
    return;
  }
  grid.Validate();
  if (grid.IsOriented()) {
    throw Error("These Coordinates need a grid along x, y and z, but this one is rotated or "
                "flipped. Choose Cartesian, or put GPU Resample To Image first.");
  }
  RequireRanges(grid);
  Axis& azimuth = grid.Axes[system.AzimuthAxis()];
  if (isExplicit || azimuth.IsFlat()) {
    return;
  }
  const auto isFullTurn = [&](int cells) {
    return std::abs(cells - system.FullTurn() / std::abs(azimuth.Spacing)) < Rounding;
  };
  if (azimuth.Ends == Boundary::Open && isFullTurn(azimuth.Points - 1)) {
    azimuth.Ends = Boundary::PeriodicWithRepeatedEnd;
  } else if (azimuth.Ends == Boundary::Open && isFullTurn(azimuth.Points) &&
             IsNearlyEven(azimuth) && association == Association::Points) {
    azimuth = Axis::Uniform(azimuth.Points,
                            std::copysign(system.FullTurn() / azimuth.Points, azimuth.Spacing),
                            azimuth.Start);
    azimuth.Ends = Boundary::Periodic;
  }
  const Axis& polar = grid.Axes[system.PolarAxis()];
  if (!azimuth.IsPeriodic() || !isFullTurn(azimuth.Cells()) || polar.IsFlat() ||
      polar.Ends != Boundary::Open) {
    return;
  }
  // A cap is up to a cell wide. But a tube that far from its axis may well have an inner wall.
  const double widest = system.Kind == Coordinates::Cylindrical ? 0.51 : 1.01;
  const auto surrounds = [&](int end) {
    const bool isFirst = (end == 0) == (polar.Spacing > 0);
    const double ring = polar.Coordinate(isFirst ? 0 : polar.Points - 1);
    const double next = polar.Coordinate(isFirst ? 1 : polar.Points - 2);
    const double pole = PolesOf(system.Kind)[end] - grid.Origin[system.PolarAxis()];
    return std::abs(pole - ring) <= widest * std::abs(next - ring);
  };
  grid.System.CrossesLowPole = surrounds(0);
  grid.System.CrossesHighPole = surrounds(1);
}

Vec3d SideLengths(const Grid& grid) {
  const Box box = grid.Bounds();
  const double equator = grid.System.Kind == Coordinates::Spherical ? Pi / 2 : 0;
  const Vec3d widest{box.High[0], Clamp(equator, box.Low[1], box.High[1]), 0};
  return box.Sides() * Metric(grid).Scales(widest - grid.Origin);
}

Metric::Metric(const Grid& grid)
    : System(grid.System), Origin(grid.Origin),
      Depth(MakeVec<3>([&](int a) { return grid.Axes[a].IsFlat() ? 0.0 : 1.0; })),
      HalfTurn(System.FullTurn() / 2) {
  const Axis& polar = grid.Axes[System.PolarAxis()];
  const Axis& azimuth = grid.Axes[System.AzimuthAxis()];
  const double outermost = Origin[0] + grid.Axes[0].High();
  IsAxisymmetric = System.IsCurved() && azimuth.IsFlat() && azimuth.Ends != Boundary::Open;
  LeastRadius = 1e-12 * outermost;
  if (System.IsCurved() && !polar.IsFlat() && !azimuth.IsFlat()) {
    LeastAzimuthShare = 0.25 * Min(std::abs(polar.Spacing / azimuth.Spacing),
                                   System.Kind == Coordinates::Cylindrical ? outermost : 1);
  }
  Rings = {polar.Low(), polar.High()};
  const Vec<double, 2> poles = PolesOf(System.Kind);
  Poles = {System.CrossesLowPole ? Min(Rings[0], poles[0] - Origin[System.PolarAxis()]) : Rings[0],
           System.CrossesHighPole ? Max(Rings[1], poles[1] - Origin[System.PolarAxis()])
                                  : Rings[1]};
}

} // namespace cudaflow
