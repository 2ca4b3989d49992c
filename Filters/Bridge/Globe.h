#pragma once

#include "Mesh/CoordinateSystem.h"

#include <vtkDataSet.h>
#include <vtkSmartPointer.h>

#include <array>
#include <vector>

// Brings geographic data onto continuous axes of longitude, latitude and level. The arrays are
// shared, and only the points are new.
namespace cudaflow::bridge {

/// Whether it has Cartesian points on shells round the origin.
bool LiesOnShells(vtkDataSet* data);

/// The radius of a globe's points at level 0, and its rise to level 1. `levels` are those of a
/// globe that is a grid, and otherwise empty.
Vec<double, 2> RadiiOf(vtkDataSet* globe, bool hasLevels, const std::vector<double>& levels);

// Under Spherical Coordinates, ParaView's NetCDF reader makes a regular grid into a structured one
// on a sphere, with a cell for each point of the file's `axes`.

/// Throws Error if the globe has been moved or turned since.
void RequireInPlace(vtkDataSet* globe, const std::array<std::vector<double>, 3>& axes);
/// The file's own grid, or the part that this piece has. `onFaces` gives the grid of the globe's
/// points instead, with their arrays.
vtkSmartPointer<vtkDataSet> GridOfGlobe(vtkDataSet* globe, std::array<std::vector<double>, 3> axes,
                                        bool onFaces);
/// For any other globe. Its level is the radius, or 0 if it `isShell`.
vtkSmartPointer<vtkDataSet> MeshOfGlobe(vtkDataSet* globe, bool isShell);

/// Whether neighbours differ by over 180 degrees, as in 340, 350, 0, 10.
bool HasJumpInLongitude(vtkDataSet* data);
/// Adds whole turns so that there is no jump, starting at `west` or east of it. Throws Error if
/// that cannot be done.
vtkSmartPointer<vtkDataSet> WithoutJumps(vtkDataSet* data, double west);

Vec3d PointOf(vtkDataSet* data, Index id);

/// The longitude and the latitude of a point in degrees, and its radius.
Vec3d GeographicOf(const Vec3d& point);

} // namespace cudaflow::bridge
