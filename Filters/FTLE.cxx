#include "Analyses/Ftle.h"
#include "Bridge/ArrayExport.h"
#include "Bridge/Geometry.h"
#include "Bridge/Ranks.h"
#include "Filter.h"
#include "Shared/SamplingBounds.h"
#include "Shared/Times.h"

#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudaflow {
namespace {

class FtleFilter final : public Filter {
public:
  explicit FtleFilter(const FTLEProperties& properties) : Properties(properties) {}

  void RequestInformation(const Request& request) override {
    const int* whole = bridge::IsGrid(request.InputData())
                           ? request.Input()->Get(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT())
                           : nullptr;
    bridge::AnnounceImage(request.Output, MakeVec<3>([&](int a) {
                            const bool flat = whole != nullptr && whole[2 * a] == whole[2 * a + 1];
                            return flat ? 1 : Properties.SamplingDimensions[a];
                          }));
  }

  void RequestUpdateExtent(const Request& request) override {
    bridge::RequestHalo(request.Input());
  }

  void Execute(Update& update) override {
    const GridReader reader(update, Properties, bridge::MeshUse::Always);
    const bridge::InputGrids grids(update.InputData(), update.Ranks, reader.Blocks());
    const Grid grid = reader.GeometryOf(grids.One(), reader.FindVectors(grids.One()));
    const Grid image = FtleImage(grid, RegionOf(Properties));
    auto* output = vtkImageData::GetData(update.Output);
    bridge::AnnounceImage(
        update.Output,
        image.Size()); // only now is it known whether a composite or a mesh is flat
    bridge::SetExtentOfPiece(update.Output, output);
    bridge::PlaceImage(image, output);

    const std::vector<double> steps = bridge::TimesOf(update.Input());
    const double start =
        steps.size() < 2 ? 0 : bridge::RequestedTime(update.Output).value_or(steps.front());
    const Schedule schedule = ScheduleOf(Properties, start, start + Properties.IntegrationTime);
    const auto sliceOf = [&](bridge::HeldStep& step) {
      return reader.ImportFlow(step.Source.One(), step.Importer, nullptr);
    };
    std::vector<double> times;
    const FtleJob job{reader.Series(SpanOf(update, schedule), times, sliceOf), schedule,
                      bridge::LatticeOf(output),
                      MakeVec<3>([&](int a) { return !grid.Axes[a].IsFlat(); })};

    bridge::SampleCounts counts;
    update.RunOnDevice(EstimateCost(job).Times(update.Ranks.Size()), [&](Context& context) {
      Ftle result = ComputeFtle(context, job);
      const ScopedPhase phase(context.GetProfile(), Phase::Assembly);
      counts = {result.Valid.Tuples, result.ValidCount};
      vtkPointData* points = output->GetPointData();
      points->SetScalars(bridge::Export(std::move(result.Exponent), "FTLE"));
      points->AddArray(bridge::Export(std::move(result.FlowMap), "FlowMap"));
      points->AddArray(
          bridge::Export(std::move(result.Reasons), "ReasonForTermination", VTK_SIGNED_CHAR));
      points->AddArray(bridge::Export(std::move(result.Valid), "vtkValidPointMask", VTK_CHAR));
    });
    if (!update.Ranks.IsSerial()) {
      counts = bridge::CountAllPieces(update.Output, output, update.Ranks);
    }
    update.ReportCount("Samples", counts.Points);
    update.ReportCount("Without an exponent", counts.Points - counts.Valid);
    if (counts.Valid == 0) {
      update.Warn(Concat("None of the ", counts.Points,
                         " samples has an exponent: their particles left the data, which spans ",
                         bridge::DescribeBounds(grid),
                         ", or met missing data. Shorten Integration Time, or check the bounds and "
                         "the boundaries."));
    }
    if (!job.Series.IsSteady()) {
      output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), start);
    }
  }

private:
  const FTLEProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(FTLEProperties& properties) {
  return std::make_unique<FtleFilter>(properties);
}

} // namespace cudaflow
