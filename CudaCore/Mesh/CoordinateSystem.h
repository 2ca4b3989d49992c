#pragma once

#include "Base/Vec.h"

namespace cudaflow {

/// The numbers are stored in users' state files.
enum class Coordinates : std::uint8_t {
  Cartesian = 1,
  /// Longitude and latitude in degrees, and a level.
  Geographic = 2,
  /// Radius, colatitude and longitude, in radians.
  Spherical = 3,
  /// Radius, angle in radians, and height.
  Cylindrical = 4
};

constexpr double Degree = Pi / 180;

/// What the axes of a mesh measure. Its vectors are physical components along those axes.
struct CoordinateSystem {
  CUDAFLOW_HOST_DEVICE bool IsCurved() const { return Kind != Coordinates::Cartesian; }
  /// Whether a vector is simply the rate at which a position changes.
  bool IsPlain() const { return !IsCurved() && SpeedScale == Vec3d{1, 1, 1}; }

  /// The axis that runs round the poles, and the one that runs towards them.
  CUDAFLOW_HOST_DEVICE int AzimuthAxis() const {
    return Kind == Coordinates::Geographic ? 0 : Kind == Coordinates::Spherical ? 2 : 1;
  }
  CUDAFLOW_HOST_DEVICE int PolarAxis() const { return Kind == Coordinates::Cylindrical ? 0 : 1; }
  double FullTurn() const { return Kind == Coordinates::Geographic ? 360 : 2 * Pi; }
  CUDAFLOW_HOST_DEVICE bool CrossesPoles() const { return CrossesLowPole || CrossesHighPole; }

  Coordinates Kind = Coordinates::Cartesian;
  /// Turns a vector's components into lengths for each unit of time.
  Vec3d SpeedScale{1, 1, 1};
  /// Of Geographic, in the unit of length: the planet's radius, and the rise from level 0 to 1.
  double Radius = 1 / Degree;
  double Rise = 1;
  /// Whether results are given in Cartesian coordinates, and the same two figures for those.
  bool ShowsCartesian = false;
  double ShownRadius = 1;
  double ShownRise = 1;
  /// Whether the mesh goes all round the pole, or the axis, at either end of the PolarAxis.
  bool CrossesLowPole = false;
  bool CrossesHighPole = false;
};

} // namespace cudaflow
