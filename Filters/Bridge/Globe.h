#pragma once

#include "Bridge/NetCdfAttributes.h"
#include "Mesh/CoordinateSystem.h"

#include <vtkDataSet.h>
#include <vtkSmartPointer.h>

#include <array>

// Brings geographic data onto continuous axes of longitude, latitude and level. The arrays are
// shared, and only the points are new.
namespace cudaflow::bridge {

/// What ParaView's NetCDF reader makes of a regular grid under Spherical Coordinates: a structured
/// grid on a sphere, with a cell for each of the file's points.
bool IsGlobeOfCells(vtkDataSet* data);
/// Whether it has Cartesian points on shells round the origin, as that reader gives other meshes.
bool IsGlobeOfPoints(vtkDataSet* data);

/// The radius of a globe's points at level 0, and its rise to level 1.
Vec<double, 2> RadiiOf(vtkDataSet* globe, const NetCdfVariable* levels);

/// The file's own grid, or the part that this piece of the globe has.
vtkSmartPointer<vtkDataSet> GridOfGlobe(vtkDataSet* globe,
                                        const std::array<std::vector<double>, 3>& axes);
/// Its level is the radius, or 0 for a single shell.
vtkSmartPointer<vtkDataSet> MeshOfGlobe(vtkDataSet* globe);

/// Whether neighbours differ by over 180 degrees, as in 340, 350, 0, 10.
bool HasJumpInLongitude(vtkDataSet* data);
/// Adds whole turns so that there is no jump, starting at `west` or east of it. Throws Error if
/// that cannot be done.
vtkSmartPointer<vtkDataSet> WithoutJumps(vtkDataSet* data, double west);

Vec3d PointOf(vtkDataSet* data, Index id);

/// The longitude and the latitude of a point in degrees, and its radius.
Vec3d GeographicOf(const Vec3d& point);

} // namespace cudaflow::bridge
