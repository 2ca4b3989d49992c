#pragma once

#include "Bridge/ArrayImport.h"
#include "Sampling/Positions.h"

class vtkDataObject;
class vtkDataSet;
class vtkImageData;
class vtkInformation;
class vtkRectilinearGrid;

namespace cudaflow::bridge {

/// For RequestUpdateExtent. `input` may be null.
void RequestWholeGrid(vtkInformation* input);

/// Gives a composite blocks of its own too, which VTK's ShallowCopy does only in some versions.
void ShallowCopy(vtkDataObject* from, vtkDataObject* to);
vtkSmartPointer<vtkDataObject> ShallowCopyOf(vtkDataObject* data);

/// Whether it is an image or a rectilinear grid.
bool IsGrid(vtkDataObject* data);

/// Of a data set that IsGrid.
Grid GridOf(vtkDataSet* data);

Box BoundsOf(vtkDataSet* data);

Lattice LatticeOf(vtkImageData* image);

inline Vec3d SpacingOf(const Grid& grid) {
  return MakeVec<3>([&](int a) { return grid.Axes[a].Spacing; });
}

/// Gives an image the origin, the spacing and the direction of a uniform grid.
void PlaceImage(const Grid& grid, vtkImageData* image);
void SetCoordinates(const std::array<std::vector<double>, 3>& axes, vtkRectilinearGrid* grid);
/// For RequestInformation: the output is a new image with this many points along each axis.
void AnnounceImage(vtkInformation* output, const Vec3i& points);

/// The points of any data set, or of every block of a composite in order.
ArrayView PointsOf(vtkDataObject* data, ArrayImporter& importer);

/// The points of all ranks' data, in the order of the ranks, less those that an earlier rank has
/// too.
vtkSmartPointer<vtkDataObject> GatherSeeds(vtkDataObject* own, Communicator& comm);

/// As "x 0 to 4, y 0 to 4, z 0 to 4".
std::string DescribeBounds(const Box& box);
inline std::string DescribeBounds(const Grid& grid) {
  return DescribeBounds(grid.Bounds());
}

} // namespace cudaflow::bridge
