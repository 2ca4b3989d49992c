#include "Analyses/Streamlines.h"
#include "Bridge/Geometry.h"
#include "Bridge/Ranks.h"
#include "Filter.h"
#include "Shared/Tracer.h"

#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

namespace cudaflow {
namespace {

class StreamTracerFilter final : public Filter {
public:
  explicit StreamTracerFilter(const StreamTracerProperties& properties) : Properties(properties) {}

  void RequestUpdateExtent(const Request& request) override {
    bridge::RequestFlowAndSeeds(request.Algorithm);
  }

  void Execute(Update& update) override {
    Tracer tracer(update, Properties);
    TraceOptions& options = tracer.Options;
    options.EndOnBoundary = Properties.EndOnBoundary;
    options.EndPointsOnly = Properties.EndPointsOnly;
    options.ComputeVorticity = Properties.ComputeVorticity;
    options.Arithmetic = static_cast<Precision>(Properties.Precision);
    options.WrapPeriodicLines = Properties.WrapPeriodicLines;
    const auto source = bridge::GatherSeeds(update.InputData(1), update.Ranks);
    RequireRoomForSeeds(source->GetNumberOfElements(vtkDataObject::POINT), options,
                        update.Ranks.Size());
    const TraceJob job = tracer.Job(tracer.SeedsOf(source), true);
    update.RunOnDevice(EstimateCost(job), [&](Context& context) {
      Lines lines = TraceStreamlines(context, job);
      const ScopedPhase phase(context.GetProfile(), Phase::Assembly);
      tracer.Report(job, lines.Tally);
      tracer.WarnOfMissingLines(job, lines.Tally, lines.AllCells);
      tracer.Export(std::move(lines));
      auto* output = vtkPolyData::GetData(update.Output);
      vtkCellData* cells = output->GetCellData();
      for (int i = 0; i < cells->GetNumberOfArrays() && options.EndPointsOnly; ++i) {
        // A vertex is a point too, and Glyph reads these.
        output->GetPointData()->AddArray(cells->GetArray(i));
      }
    });
  }

private:
  const StreamTracerProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(StreamTracerProperties& properties) {
  return std::make_unique<StreamTracerFilter>(properties);
}

} // namespace cudaflow
