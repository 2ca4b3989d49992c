#include "Bridge/Geometry.h"

#include <vtkCompositeDataSet.h>
#include <vtkDoubleArray.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkNew.h>
#include <vtkPointSet.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <string_view>
#include <unordered_set>
#include <vtkCompositeDataIterator.h>
#include <vtkFieldData.h>

namespace cudaflow::bridge {
namespace {

Mat3d DirectionOf(vtkImageData* image) {
  const double* elements = image->GetDirectionMatrix()->GetData();
  return MakeVec<3>(
      [&](int row) { return MakeVec<3>([&](int c) { return elements[3 * row + c]; }); });
}

Grid ImageGrid(vtkImageData* image) {
  Grid grid;
  grid.Direction = DirectionOf(image);
  const int* extent = image->GetExtent();
  for (int a = 0; a < 3; ++a, extent += 2) {
    const double spacing = image->GetSpacing()[a];
    grid.Origin[a] = image->GetOrigin()[a];
    grid.Axes[a] = Axis::Uniform(extent[1] - extent[0] + 1, spacing, extent[0] * spacing);
  }
  return grid;
}

Grid RectilinearGrid(vtkRectilinearGrid* data) {
  Grid grid;
  grid.IsRectilinear = true;
  const std::array lists{data->GetXCoordinates(), data->GetYCoordinates(), data->GetZCoordinates()};
  for (int a = 0; a < 3; ++a) {
    const int count = data->GetDimensions()[a];
    if (lists[a] == nullptr || lists[a]->GetNumberOfTuples() != count) {
      throw Error("The grid has ", count, " points along ", "XYZ"[a],
                  ", but not as many coordinates. Check the reader.");
    }
    std::vector<double> coordinates(count);
    for (int i = 0; i < count; ++i) {
      coordinates[i] = lists[a]->GetComponent(i, 0);
    }
    const double farthest = Max(std::abs(coordinates.front()), std::abs(coordinates.back()));
    // Readers widen float to double, so the values tell more than the type does.
    const bool wereFloat = std::all_of(coordinates.begin(), coordinates.end(), [](double x) {
      return std::abs(x) <= std::numeric_limits<float>::max() && x == static_cast<float>(x);
    });
    const double epsilon = wereFloat ? std::numeric_limits<float>::epsilon()
                                     : 4 * std::numeric_limits<double>::epsilon();
    Axis& axis = grid.Axes[a] = Axis::FromCoordinates(std::move(coordinates), farthest * epsilon);
    if (axis.Type != Axis::Kind::Logarithmic) { // whose coordinates must stay measured from 0
      grid.Origin[a] = axis.Start;
      axis.Start = 0;
      for (double& coordinate : axis.Coordinates) {
        coordinate -= grid.Origin[a];
      }
    }
  }
  return grid;
}

} // namespace

void RequestWholeGrid(vtkInformation* input) {
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  if (input == nullptr) {
    return;
  }
  input->Remove(Pipeline::UPDATE_EXTENT());
  if (input->Has(Pipeline::WHOLE_EXTENT()) != 0) {
    input->Set(Pipeline::UPDATE_EXTENT(), input->Get(Pipeline::WHOLE_EXTENT()), 6);
  }
}

void ShallowCopy(vtkDataObject* from, vtkDataObject* to) {
  auto* blocks = vtkCompositeDataSet::SafeDownCast(from);
  if (blocks == nullptr) {
    to->ShallowCopy(from);
    return;
  }
  auto* copies = vtkCompositeDataSet::SafeDownCast(to);
  copies->CopyStructure(blocks);
  copies->GetFieldData()->PassData(from->GetFieldData());
  const auto place = vtk::TakeSmartPointer(blocks->NewIterator());
  for (place->InitTraversal(); place->IsDoneWithTraversal() == 0; place->GoToNextItem()) {
    copies->SetDataSet(place, ShallowCopyOf(place->GetCurrentDataObject()));
  }
}

vtkSmartPointer<vtkDataObject> ShallowCopyOf(vtkDataObject* data) {
  auto copy = vtk::TakeSmartPointer(data->NewInstance());
  ShallowCopy(data, copy);
  return copy;
}

bool IsGrid(vtkDataObject* data) {
  return vtkImageData::SafeDownCast(data) != nullptr ||
         vtkRectilinearGrid::SafeDownCast(data) != nullptr;
}

Box BoundsOf(vtkDataSet* data) {
  const double* bounds = data->GetBounds();
  return {MakeVec<3>([&](int a) { return bounds[2 * a]; }),
          MakeVec<3>([&](int a) { return bounds[2 * a + 1]; })};
}

Grid GridOf(vtkDataSet* data) {
  auto* image = vtkImageData::SafeDownCast(data);
  return image != nullptr ? ImageGrid(image)
                          : RectilinearGrid(vtkRectilinearGrid::SafeDownCast(data));
}

Lattice LatticeOf(vtkImageData* image) {
  const Grid grid = ImageGrid(image);
  return {MakeVec<3>([&](int a) { return Max(0, grid.Axes[a].Points); }), grid.Origin,
          MakeVec<3>([&](int row) { return grid.Direction[row] * SpacingOf(grid); }),
          MakeVec<3>([&](int a) { return image->GetExtent()[2 * a]; })};
}

void PlaceImage(const Grid& grid, vtkImageData* image) {
  image->SetOrigin(grid.Origin.Values);
  image->SetSpacing(SpacingOf(grid).Values);
  image->SetDirectionMatrix(MakeVec<9>([&](int i) { return grid.Direction[i / 3][i % 3]; }).Values);
}

void SetCoordinates(const std::array<std::vector<double>, 3>& axes, vtkRectilinearGrid* grid) {
  const std::array<vtkNew<vtkDoubleArray>, 3> lists;
  for (int a = 0; a < 3; ++a) {
    lists[a]->SetNumberOfValues(static_cast<Index>(axes[a].size()));
    std::copy(axes[a].begin(), axes[a].end(), lists[a]->GetPointer(0));
  }
  grid->SetXCoordinates(lists[0]);
  grid->SetYCoordinates(lists[1]);
  grid->SetZCoordinates(lists[2]);
}

void AnnounceImage(vtkInformation* output, const Vec3i& points) {
  const auto last = [&](int a) { return Max(1, points[a]) - 1; };
  const std::array extent{0, last(0), 0, last(1), 0, last(2)};
  output->Set(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), extent.data(), 6);
  // These were copied from the input, and are not ours.
  output->Remove(vtkDataObject::ORIGIN());
  output->Remove(vtkDataObject::SPACING());
  output->Remove(vtkDataObject::DIRECTION());
}

ArrayView PointsOf(vtkDataObject* data, ArrayImporter& importer) {
  if (auto* set = vtkPointSet::SafeDownCast(data);
      set != nullptr && set->GetPoints() != nullptr && IsReadInPlace(set->GetPoints()->GetData())) {
    ArrayView view = ViewOf(set->GetPoints()->GetData());
    view.Identity = {}; // no ArrayMonitor watches them, so no copy may be kept
    return view;
  }
  const std::vector<vtkDataSet*> blocks = vtkCompositeDataSet::GetDataSets<vtkDataSet>(data);
  Index count = 0;
  for (vtkDataSet* block : blocks) {
    count += block->GetNumberOfPoints();
  }
  host_pool::RequireRoom(static_cast<double>(count) * sizeof(Vec3d),
                         Concat("Listing ", count, " points"), "Use fewer points.");
  const vtkNew<vtkDoubleArray> points;
  points->SetNumberOfComponents(3);
  points->SetNumberOfTuples(count);
  double* next = points->GetPointer(0);
  for (vtkDataSet* block : blocks) {
    for (vtkIdType i = 0, end = block->GetNumberOfPoints(); i < end; ++i, next += 3) {
      block->GetPoint(i, next);
    }
  }
  return importer.Hold(points);
}

vtkSmartPointer<vtkDataObject> GatherSeeds(vtkDataObject* own, Communicator& comm) {
  if (comm.IsSerial()) {
    return own;
  }
  ArrayImporter importer;
  const ArrayView view = PointsOf(own, importer);
  std::vector<Vec3d> mine(view.Tuples);
  for (Index i = 0; i < view.Tuples; ++i) {
    mine[i] = view.Values.Load<3>(3 * i);
  }
  auto lists = comm.AllGatherLists(mine);
  lists.erase(
      std::remove_if(lists.begin(), lists.end(), [](const auto& list) { return list.empty(); }),
      lists.end());

  const auto bytesOf = [](const Vec3d& point) {
    return std::string_view(reinterpret_cast<const char*>(&point), sizeof(point));
  };
  std::unordered_set<std::string_view> earlier;
  const vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  for (const std::vector<Vec3d>& list : lists) {
    for (const Vec3d& point : list) {
      if (earlier.count(bytesOf(point)) == 0) {
        points->InsertNextPoint(point.Values);
      }
    }
    if (&list != &lists.back()) {
      std::transform(list.begin(), list.end(), std::inserter(earlier, earlier.end()), bytesOf);
    }
  }
  const auto seeds = vtkSmartPointer<vtkPolyData>::New();
  seeds->SetPoints(points);
  return seeds;
}

std::string DescribeBounds(const Box& box) {
  const auto side = [&](int a) {
    return Concat(std::setprecision(9), "xyz"[a], ' ', box.Low[a], " to ", box.High[a]);
  };
  return Concat(side(0), ", ", side(1), ", ", side(2));
}

} // namespace cudaflow::bridge
