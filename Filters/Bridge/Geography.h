#pragma once

#include "Bridge/NetCdfAttributes.h"
#include "Bridge/Units.h"
#include "Mesh/CoordinateSystem.h"

#include <array>

class vtkDataSet;

namespace cudaflow::bridge {

/// What a data set says of its place on a planet: in its field data, as `x_units` and `u_units`, or
/// in the NetCDF file that it comes from.
class Geography {
public:
  /// `vectors` names the array of each component, or is empty where there is none.
  Geography(vtkDataSet* data, vtkAlgorithm* producer, std::array<std::string, 3> vectors);

  /// Whether x and y are a longitude and a latitude, or the points lie on a globe that has those.
  bool SaysDegrees() const { return HasDegrees; }
  bool HasAxesInDegrees() const;
  /// Whether the points are Cartesian, as a reader with Spherical Coordinates gives them.
  bool IsOnGlobe() const { return OnGlobe; }
  bool HasLevels() const;
  bool HasVectorsOnCells() const;
  /// Whether the vectors name no known unit, and m/s may well be the wrong one.
  bool HasDoubtfulUnits() const;
  bool SaysSpeed() const;
  /// Whether nothing says that it is Geographic, and yet it may well be.
  bool LooksGeographic() const;

  /// Of the data's times.
  std::optional<double> SecondsPerTimeUnit() const;
  /// With lengths in metres, and speeds for each second. Throws Error if the vertical velocity does
  /// not go with the levels.
  CoordinateSystem System(double planetRadius) const;

  /// The file's coordinates along x, y and z, where it has them. Those of z may be null.
  std::array<const NetCdfVariable*, 3> Axes{};

private:
  std::string Attribute(const std::string& name, const std::string& attribute) const;
  std::string AxisAttribute(int a, const std::string& attribute) const;
  const NetCdfVariable* Find(const std::string& name) const;
  void FindAxes();
  bool IsWithinAxes() const;
  bool IsOnLevels() const;

  vtkDataSet* Data;
  std::vector<NetCdfVariable> File;
  std::array<std::string, 3> Vectors;
  bool HasDegrees = false;
  bool OnGlobe = false;
  /// Whether something upstream has changed the levels, so that their unit is no longer known.
  bool HasOtherLevels = false;
};

} // namespace cudaflow::bridge
