#include "Bridge/ArrayExport.h"
#include "Bridge/Attributes.h"
#include "Bridge/Failure.h"
#include "Bridge/Geometry.h"
#include "Bridge/TimeSteps.h"
#include "Filter.h"

#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <cstring>

namespace cudaflow {
namespace {

/// The coordinates along each axis. Throws Error if the data has no such axes.
std::array<std::vector<double>, 3> AxesOf(vtkDataObject* data) {
  const Grid grid = bridge::IsGrid(data) ? bridge::GridOf(vtkDataSet::SafeDownCast(data)) : Grid();
  if (!bridge::IsGrid(data) || grid.IsOriented()) {
    throw Error(
        "Axis To Time needs one image or rectilinear grid that is not rotated. For a NetCDF "
        "file, turn off the reader's Spherical Coordinates.");
  }
  std::array<std::vector<double>, 3> axes;
  for (int a = 0; a < 3; ++a) {
    for (int i = 0; i < grid.Axes[a].Points; ++i) {
      axes[a].push_back(grid.Origin[a] + grid.Axes[a].Coordinate(i));
    }
  }
  if (Volume(grid.Size()) <= 0 || !IsFinite(Vec3d{axes[2].front(), axes[2].back(), 0})) {
    throw Error("The input has no layers, or their z is not finite. Check the reader.");
  }
  return axes;
}

class AxisToTimeFilter final : public Filter {
public:
  void RequestInformation(const Request& request) override {
    std::vector<double> times;
    Vec3i size{1, 1, 1};
    bridge::FailureOf([&] { // a rectilinear grid announces no coordinates
      bridge::RequestWholeGrid(request.Input());
      request.Algorithm->GetInputAlgorithm()->GetExecutive()->Update();
      const auto axes = AxesOf(request.InputData());
      times = axes[2];
      size = {static_cast<int>(axes[0].size()), static_cast<int>(axes[1].size()), 1};
    });
    std::sort(times.begin(), times.end());
    bridge::AnnounceTimes(request.Output, times);
    bridge::AnnounceImage(request.Output, size);
  }

  void RequestUpdateExtent(const Request& request) override {
    request.Input()->Remove(vtkStreamingDemandDrivenPipeline::UPDATE_TIME_STEP());
  }

  void Execute(Update& update) override {
    update.RequireOneRank();
    const auto [x, y, times] = AxesOf(update.InputData());
    const double wanted =
        bridge::RequestedTime(update.Output).value_or(Min(times.front(), times.back()));
    const auto layer = std::min_element(times.begin(), times.end(), [&](double a, double b) {
      return std::abs(a - wanted) < std::abs(b - wanted);
    });
    auto* output = vtkRectilinearGrid::GetData(update.Output);
    output->SetDimensions(static_cast<int>(x.size()), static_cast<int>(y.size()), 1);
    bridge::SetCoordinates({x, y, {0.0}}, output);
    vtkPointData* all = vtkDataSet::SafeDownCast(update.InputData())->GetPointData();
    const Index count = output->GetNumberOfPoints();
    for (int i = 0; i < all->GetNumberOfArrays(); ++i) {
      if (vtkDataArray* whole = all->GetArray(i)) {
        const ArrayView view = update.Importer.OnHost(update.Importer.ViewAsIs(whole));
        RequireTuples(view, count * static_cast<Index>(times.size()));
        const ArrayView part = view.Slice(count * (layer - times.begin()), count);
        HostArray copy = AllocateLike(part, count, nullptr);
        std::memcpy(copy.Memory.get(), part.Values.Data, part.Bytes());
        const int index =
            output->GetPointData()->AddArray(bridge::ExportLike(std::move(copy), whole));
        bridge::SetRoles(output->GetPointData(), index, bridge::RolesOf(all, whole));
      }
    }
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), *layer);
  }
};

} // namespace

std::unique_ptr<Filter> MakeFilter(AxisToTimeProperties& /*properties*/) {
  return std::make_unique<AxisToTimeFilter>();
}

} // namespace cudaflow
