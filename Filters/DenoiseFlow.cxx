#include "Filter.h"
#include "Shared/GridReader.h"
#include "Shared/Projection.h"
#include "Solver/Denoise.h"

#include <vtkDataSetAttributes.h>

namespace cudaflow {
namespace {

class DenoiseFlowFilter final : public Filter {
public:
  explicit DenoiseFlowFilter(const DenoiseFlowProperties& properties) : Properties(properties) {}

  void Execute(Update& update) override {
    update.RequireOneRank();
    const GridReader reader(update, Properties);
    const bridge::InputGrids grids = reader.Open();
    grids.RequireApart();
    const auto confidenceOn = [&](vtkDataSet* data, Association vectors) {
      return reader.ImportChoice(ArrayChoice::Confidence, "Confidence", data, vectors);
    };
    for (const bridge::GridOutput& output :
         bridge::GridOutput::In(update.InputData(), grids, update.OutputData())) {
      DenoiseJob job{
          {}, Properties.Smoothing, Properties.DivergenceFree, Properties.RejectOutliers};
      job.Data = reader.ImportFluid(*output.Source, update.Importer, job.Options, confidenceOn);
      SetLimits(job, Properties);
      constexpr double projections = 20;
      update.RunOnDevice(EstimateCost(job).Repeated(projections), [&](Context& context) {
        Export(update, context, job, Denoise(context, job), output);
      });
    }
  }

private:
  static void Export(Update& update, Context& context, const DenoiseJob& job, Denoised result,
                     const bridge::GridOutput& output) {
    const ScopedPhase phase(context.GetProfile(), Phase::Assembly);
    const Association at = job.Data.Fields[0].At;
    const IndexBox whole{{}, job.Data.Geometry.Size(at)};
    const std::vector layout{ArrayExtent::Over(whole, whole, 0)};
    output.AddArray(context, std::move(result.Velocity), layout, at, "Denoised");
    output.AddArray(context, std::move(result.States), layout, at, "Outlier");
    output.SetActive(at, "Denoised", vtkDataSetAttributes::VECTORS);
    output.AddFigure("CudaFlowSmoothing", {result.Smoothing});
    update.Report("Smoothing", bridge::Rough(result.Smoothing));
    update.ReportCount("Outliers", result.Outliers);
    ReportSolve(update, job, result, result.Samples, output);
  }

  const DenoiseFlowProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(DenoiseFlowProperties& properties) {
  return std::make_unique<DenoiseFlowFilter>(properties);
}

} // namespace cudaflow
