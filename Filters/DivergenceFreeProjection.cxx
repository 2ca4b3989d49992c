#include "Filter.h"
#include "Shared/Projection.h"

#include <vtkDataSetAttributes.h>

namespace cudaflow {
namespace {

/// Projecting pure noise in 3-D changes it by about 57%.
constexpr double SuspiciousChange = 0.25;

std::string AdviceOnLargeChange(const ProjectionJob& job) {
  if (job.Options.HasMask && job.Options.Outside == OutsideMask::Solid) {
    return "A solid mask seals vessels that end inside the image, and narrows coarse ones: mark "
           "their ends under Openings, or try Outside Mask = Missing.";
  }
  for (const Axis& axis : job.Data.Geometry.Axes) {
    if (axis.Ends != Boundary::Open && !job.Data.Geometry.System.IsCurved()) {
      return "Check that the flow really has these boundaries, or set them to Open.";
    }
  }
  return "If the data has noise outside the flow, choose a Mask. Check too that the flow is "
         "incompressible, and that the components and the spacing match.";
}

class DivergenceFreeProjectionFilter final : public Filter {
public:
  explicit DivergenceFreeProjectionFilter(const DivergenceFreeProjectionProperties& properties)
      : Properties(properties) {}

  void Execute(Update& update) override {
    if (Properties.ResultArrayName.empty()) {
      throw Error("Result Array Name is empty. Give the result a name.");
    }
    ForEachProjection(
        update, Properties, [&](const ProjectionJob& job, const bridge::GridOutput& output) {
          update.RunOnDevice(EstimateCost(job), [&](Context& context) {
            Projected result = Project(context, job);
            const ScopedPhase phase(context.GetProfile(), Phase::Assembly);
            output.AddArray(context, std::move(result.Velocity), result.Layout,
                            job.Data.Fields[0].At, Properties.ResultArrayName.c_str());
            output.SetActive(job.Data.Fields[0].At, Properties.ResultArrayName.c_str(),
                             vtkDataSetAttributes::VECTORS);

            output.AddFigure("CudaFlowDivergenceBefore", {result.Before.Rms, result.Before.Peak});
            output.AddFigure("CudaFlowDivergenceAfter", {result.After.Rms, result.After.Peak});
            output.AddFigure("CudaFlowRelativeChange", {result.RelativeChange});
            update.Report("RMS divergence before", bridge::Rough(result.Before.Rms));
            update.Report("RMS divergence after", bridge::Rough(result.After.Rms));
            update.Report("Field changed by", bridge::Rough(100 * result.RelativeChange) + "%");
            const bool isSolved = ReportSolve(update, job, result, result.FluidNodes, output);
            if (isSolved && result.RelativeChange > SuspiciousChange) {
              update.Warn(Concat("The projection changed the field by ",
                                 std::lround(100 * result.RelativeChange), "%. ",
                                 AdviceOnLargeChange(job)));
            } else if (isSolved && result.SealedNodes > 0) {
              update.Warn(Concat("The flow goes straight through the solid mask at ",
                                 FormatCount(result.SealedNodes),
                                 " points, and has been stopped there. If a vessel ends there, "
                                 "mark its end under Openings."));
            }
          });
        });
  }

private:
  const DivergenceFreeProjectionProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(DivergenceFreeProjectionProperties& properties) {
  return std::make_unique<DivergenceFreeProjectionFilter>(properties);
}

} // namespace cudaflow
