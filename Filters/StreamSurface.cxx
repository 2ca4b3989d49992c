#include "Analyses/StreamSurface.h"
#include "Bridge/Curves.h"
#include "Bridge/Geometry.h"
#include "Bridge/Ranks.h"
#include "Filter.h"
#include "Shared/Tracer.h"

#include <vtkCompositeDataSet.h>

namespace cudaflow {
namespace {

class StreamSurfaceFilter final : public Filter {
public:
  explicit StreamSurfaceFilter(const StreamSurfaceProperties& properties)
      : Properties(properties) {}

  void RequestUpdateExtent(const Request& request) override {
    bridge::RequestFlowAndSeeds(request.Algorithm);
  }

  void Execute(Update& update) override {
    Tracer tracer(update, Properties);
    const TraceJob job = tracer.Job({}, true);
    std::vector<Vec3d> own;
    for (vtkDataSet* block : vtkCompositeDataSet::GetDataSets<vtkDataSet>(update.InputData(1))) {
      bridge::AppendSegments(block,
                             update.Importer.OnHost(bridge::PointsOf(block, update.Importer)), own);
    }
    SurfaceOptions options{bridge::JoinSegments(update.Ranks.AllGatherLists(own)),
                           Properties.EdgeLength};
    for (std::vector<Vec3d>& curve : options.Curves) {
      tracer.Coordinates().MoveCurveOnto(tracer.Geometry, curve);
    }
    // A front has too few particles to pay for starting a GPU.
    update.RunOnDevice(CostEstimate::OnlyFor(false), [&](Context& context) {
      Lines surface = TraceSurface(context, job, options);
      update.ReportCount("Triangles", surface.AllCells);
      if (surface.AllCells == 0) {
        update.Warn(Concat("There is no surface: the curve is outside the data, which spans ",
                           bridge::DescribeBounds(tracer.Geometry),
                           ", or the flow on it is missing or at rest. Move the curve."));
      }
      tracer.Export(std::move(surface));
    });
  }

private:
  const StreamSurfaceProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(StreamSurfaceProperties& properties) {
  return std::make_unique<StreamSurfaceFilter>(properties);
}

} // namespace cudaflow
