#include "Bridge/Globe.h"

#include "Bridge/Geometry.h"
#include "Bridge/Selection.h"

#include <vtkDoubleArray.h>
#include <vtkIdList.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>

namespace cudaflow::bridge {
namespace {

double NearestTurn(double longitude, double near) {
  return longitude + 360 * std::round((near - longitude) / 360);
}

/// A copy whose point number i is `move(i, the new points so far)`.
template <class Move>
vtkSmartPointer<vtkDataSet> WithPoints(vtkDataSet* data, const Move& move) {
  const vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  points->SetNumberOfPoints(data->GetNumberOfPoints());
  auto* moved = static_cast<Vec3d*>(points->GetVoidPointer(0));
  for (Index i = 0; i < data->GetNumberOfPoints(); ++i) {
    moved[i] = move(i, moved);
  }
  auto copy = vtk::TakeSmartPointer(data->NewInstance());
  copy->ShallowCopy(data);
  vtkPointSet::SafeDownCast(copy)->SetPoints(points);
  return copy;
}

/// The point before one in its row, or else in its column, or else in its pile.
Index PointBefore(const Vec3i& size, Index id) {
  const Vec3i node = NodeAt(size, id);
  return id - (node[0] > 0 ? 1 : node[1] > 0 ? size[0] : Index{size[0]} * size[1]);
}

/// The reader puts them half-way between the values, and half a mean gap beyond the ends.
std::vector<double> FacesOf(const std::vector<double>& values) {
  const auto gaps = static_cast<double>(values.size() - 1);
  const double half = gaps > 0 ? (values.back() - values.front()) / gaps / 2 : 0.5;
  std::vector<double> faces{values.front() - half};
  for (std::size_t i = 1; i < values.size(); ++i) {
    faces.push_back((values[i - 1] + values[i]) / 2);
  }
  faces.push_back(values.back() + half);
  return faces;
}

Vec3i SizeOf(vtkStructuredGrid* grid) {
  Vec3i size;
  grid->GetDimensions(size.Values);
  return size;
}

} // namespace

Vec3d PointOf(vtkDataSet* data, Index id) {
  Vec3d point;
  data->GetPoint(id, point.Values);
  return point;
}

Vec3d GeographicOf(const Vec3d& point) {
  return {std::atan2(point[1], point[0]) / Degree,
          std::atan2(point[2], std::hypot(point[0], point[1])) / Degree, Norm(point)};
}

bool LiesOnShells(vtkDataSet* data) {
  const Index count = data->GetNumberOfPoints();
  if (IsGrid(data) || count < 4) {
    return false;
  }
  // The last few are on one shell, and no plane of longitudes and latitudes has so many on a
  // circle.
  const double radius = Norm(PointOf(data, count - 1));
  auto* grid = vtkStructuredGrid::SafeDownCast(data);
  const Index far = grid != nullptr ? Min(count, Index{SizeOf(grid)[0]} * SizeOf(grid)[1]) : 4;
  const std::array<Index, 3> others{2, 3, far};
  return radius > 0 &&
         std::all_of(others.begin(), others.end(),
                     [&](Index back) {
                       return std::abs(Norm(PointOf(data, count - back)) - radius) <= 1e-6 * radius;
                     }) &&
         BoundsOf(data).Sides()[2] > 0;
}

Vec<double, 2> RadiiOf(vtkDataSet* globe, bool hasLevels, const std::vector<double>& levels) {
  const double first = Norm(PointOf(globe, 0));
  const double last = Norm(PointOf(globe, globe->GetNumberOfPoints() - 1));
  if (!hasLevels) {
    return {last > 0 ? Max(first, last) : 1, 0};
  }
  if (levels.empty()) {
    return {0, 1};
  }
  const std::vector<double> faces = FacesOf(levels);
  const int* extent = vtkStructuredGrid::SafeDownCast(globe)->GetExtent();
  const double rise = (last - first) / (faces[extent[5]] - faces[extent[4]]);
  return {first - rise * faces[extent[4]], rise};
}

void RequireInPlace(vtkDataSet* globe, const std::array<std::vector<double>, 3>& axes) {
  auto* grid = vtkStructuredGrid::SafeDownCast(globe);
  const Vec3i size = SizeOf(grid);
  const Vec3i node{size[0] / 2, size[1] / 2, 0};
  const Vec3d outer = PointOf(globe, Offset(size, {node[0], node[1], size[2] - 1}));
  const Vec3d inner = PointOf(globe, Offset(size, node));
  const Vec3d place = GeographicOf(Norm(outer) > Norm(inner) ? outer : inner);
  const double longitude = FacesOf(axes[0])[grid->GetExtent()[0] + node[0]];
  const double latitude = FacesOf(axes[1])[grid->GetExtent()[2] + node[1]];
  if (std::abs(latitude) < 89 && (std::abs(place[1] - latitude) > 0.01 ||
                                  std::abs(std::remainder(place[0] - longitude, 360)) > 0.01)) {
    throw Error("This globe has been moved or turned since it was read, so its vectors no longer "
                "point east and north. Apply the Transform to this filter's output instead.");
  }
}

vtkSmartPointer<vtkDataSet> GridOfGlobe(vtkDataSet* globe, std::array<std::vector<double>, 3> axes,
                                        bool onFaces) {
  std::array<int, 6> extent{};
  vtkStructuredGrid::SafeDownCast(globe)->GetExtent(extent.data());
  for (std::size_t i = 1; i < axes[0].size(); ++i) {
    axes[0][i] = NearestTurn(axes[0][i], axes[0][i - 1]);
  }
  for (std::size_t a = 0; a < 3; ++a) {
    const std::vector<double> all = onFaces ? FacesOf(axes[a]) : axes[a];
    extent[2 * a + 1] = Max(extent[2 * a], extent[2 * a + 1] - (onFaces ? 0 : 1));
    axes[a].assign(all.begin() + extent[2 * a], all.begin() + extent[2 * a + 1] + 1);
  }
  for (double& latitude : axes[1]) {
    latitude = onFaces ? Clamp(latitude, -90.0, 90.0) : latitude;
  }
  const auto grid = vtkSmartPointer<vtkRectilinearGrid>::New();
  grid->SetExtent(extent.data());
  SetCoordinates(axes, grid);
  grid->GetPointData()->ShallowCopy(
      AttributesOf(globe, onFaces ? Association::Points : Association::Cells));
  grid->GetPointData()->RemoveArray(vtkDataSetAttributes::GhostArrayName());
  grid->GetFieldData()->ShallowCopy(globe->GetFieldData());
  return grid;
}

vtkSmartPointer<vtkDataSet> MeshOfGlobe(vtkDataSet* globe, bool isShell) {
  return WithPoints(globe, [&](Index i, const Vec3d* /*moved*/) {
    const Vec3d place = GeographicOf(PointOf(globe, i));
    if (!(place[2] > 0)) {
      throw Error("A level of this globe has shrunk to a point. Turn off the reader's Spherical "
                  "Coordinates.");
    }
    return Vec3d{place[0], place[1], isShell ? 0 : place[2]};
  });
}

bool HasJumpInLongitude(vtkDataSet* data) {
  const auto jumps = [&](Index a, Index b) {
    return std::abs(PointOf(data, a)[0] - PointOf(data, b)[0]) > 180;
  };
  bool found = false;
  if (auto* regular = vtkRectilinearGrid::SafeDownCast(data)) {
    for (int i = 1; i < regular->GetDimensions()[0] && regular->GetDimensions()[0] > 2; ++i) {
      found = found || jumps(i - 1, i);
    }
  } else if (IsGrid(data) || !(BoundsOf(data).Sides()[0] > 180)) {
    return false;
  } else if (auto* grid = vtkStructuredGrid::SafeDownCast(data)) {
    for (Index i = 1; i < data->GetNumberOfPoints() && !found; ++i) {
      found = jumps(PointBefore(SizeOf(grid), i), i);
    }
  } else {
    const vtkNew<vtkIdList> ids;
    for (Index cell = 0; cell < data->GetNumberOfCells() && !found; ++cell) {
      data->GetCellPoints(cell, ids);
      found = std::any_of(ids->begin(), ids->end(), [&](vtkIdType id) {
        return Min(id, *ids->begin()) >= 0 && Max(id, *ids->begin()) < data->GetNumberOfPoints() &&
               jumps(*ids->begin(), id);
      });
    }
  }
  return found;
}

vtkSmartPointer<vtkDataSet> WithoutJumps(vtkDataSet* data, double west) {
  const double start = west + 170; // a piece may begin a little west of the first
  if (auto* regular = vtkRectilinearGrid::SafeDownCast(data)) {
    const vtkNew<vtkDoubleArray> longitudes;
    for (int i = 0; i < regular->GetDimensions()[0]; ++i) {
      longitudes->InsertNextValue(
          NearestTurn(PointOf(data, i)[0], i == 0 ? start : longitudes->GetValue(i - 1)));
    }
    const auto copy = vtkSmartPointer<vtkRectilinearGrid>::New();
    copy->ShallowCopy(data);
    copy->SetXCoordinates(longitudes);
    return copy;
  }
  if (IsGrid(data)) {
    return data;
  }
  auto* grid = vtkStructuredGrid::SafeDownCast(data);
  auto copy = WithPoints(data, [&](Index i, const Vec3d* moved) {
    Vec3d point = PointOf(data, i);
    point[0] = NearestTurn(point[0], grid == nullptr ? west
                                     : i == 0        ? start
                                                     : moved[PointBefore(SizeOf(grid), i)][0]);
    return point;
  });
  if (grid == nullptr && HasJumpInLongitude(copy)) {
    throw Error("This mesh goes all round the globe, which only a grid can in Geographic "
                "coordinates. Cut out a region with Clip.");
  }
  return copy;
}

} // namespace cudaflow::bridge
