#include "Field/AnalyticFlow.h"
#include "Bridge/ArrayExport.h"
#include "Bridge/Geometry.h"
#include "Bridge/TimeSteps.h"
#include "Filter.h"

#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudaflow {
namespace {

class AnalyticFlowSource final : public Filter {
public:
  explicit AnalyticFlowSource(const AnalyticFlowProperties& properties) : Properties(properties) {}

  void RequestInformation(const Request& request) override {
    const Grid grid =
        GridFor(Kind(), MakeVec<3>([&](int a) { return Max(1, Properties.Dimensions[a]); }));
    bridge::AnnounceImage(request.Output, grid.Size());
    request.Output->Set(vtkDataObject::ORIGIN(), grid.Origin.Values, 3);
    request.Output->Set(vtkDataObject::SPACING(), bridge::SpacingOf(grid).Values, 3);
    request.Output->Set(vtkAlgorithm::CAN_PRODUCE_SUB_EXTENT(), 1);

    constexpr int mostSteps = 1000000;
    const int count =
        Kind() == FlowKind::DoubleGyre ? Clamp(Properties.NumberOfTimeSteps, 1, mostSteps) : 0;
    std::vector<double> times(count);
    for (int i = 1; i < count; ++i) {
      times[i] = 2 * DoubleGyrePeriod * i / (count - 1);
    }
    bridge::AnnounceTimes(request.Output, times);
  }

  void Execute(Update& update) override {
    AnalyticFlow flow{Kind(), 0, Properties.Perturbation, Properties.Tilt};
    Grid grid = GridFor(flow.Kind, MakeVec<3>([&](int a) { return Properties.Dimensions[a]; }));
    auto* output = vtkImageData::GetData(update.Output);
    output->SetExtent(update.Output->Get(vtkStreamingDemandDrivenPipeline::UPDATE_EXTENT()));
    bridge::PlaceImage(grid, output);
    const int* extent = output->GetExtent();
    double points = 1;
    for (int a = 0; a < 3; ++a, extent += 2) {
      grid.Axes[a].Held = {extent[0], Max(0, extent[1] - extent[0] + 1)};
      points *= grid.Size()[a];
    }
    if (flow.Kind == FlowKind::DoubleGyre) {
      flow.Time = bridge::RequestedTime(update.Output).value_or(0);
      output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), flow.Time);
    }

    if (flow.Kind == FlowKind::GlobeRotation) {
      bridge::AddText(output, "x_units", "degrees_east");
      bridge::AddText(output, "y_units", "degrees_north");
      bridge::AddText(output, "Velocity_units", "m s-1");
    }

    CostEstimate piece;
    piece.CpuThreadSeconds = points * (Properties.Noise > 0 ? 200e-9 : 70e-9);
    piece.BusBytes = points * (Properties.DoubleOutput ? 24 : 12);
    update.RunOnDevice(piece.Times(update.Ranks.Size()), [&](Context& context) {
      HostArray vectors = Discretize(
          context, flow, {Properties.Noise, static_cast<std::uint64_t>(Properties.NoiseSeed)}, grid,
          Properties.DoubleOutput ? ScalarType::Float64 : ScalarType::Float32);
      output->GetPointData()->SetVectors(bridge::Export(std::move(vectors), "Velocity"));
    });
  }

private:
  FlowKind Kind() const { return static_cast<FlowKind>(Properties.Flow); }

  const AnalyticFlowProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(AnalyticFlowProperties& properties) {
  return std::make_unique<AnalyticFlowSource>(properties);
}

} // namespace cudaflow
