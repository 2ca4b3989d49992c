#include "vtkCudaDivergenceFreeProjection.h"

#include "Bridge/Fluid.h"
#include "Bridge/GridOutput.h"
#include "Solver/Project.h"

#include <vtkObjectFactory.h>

using namespace cudaflow;

namespace {

/// Projecting pure noise in 3-D changes it by about 57%.
constexpr double SuspiciousChange = 0.25;

std::string AdviceOnLargeChange(const ProjectionJob& job) {
  if (job.Mask && job.Outside == OutsideMask::Solid) {
    return "A solid mask seals vessels that end inside the image, and narrows coarse ones: try "
           "Outside Mask = Missing.";
  }
  for (const Axis& axis : job.Space.Geometry.Axes) {
    if (axis.Ends != Boundary::Open) {
      return "Check that the flow really has these boundaries, or set them to Open.";
    }
  }
  return "If the data has noise outside the flow, choose a Mask. Check too that the flow is "
         "incompressible, and that the components and the spacing match.";
}

} // namespace

vtkStandardNewMacro(vtkCudaDivergenceFreeProjection);

void vtkCudaDivergenceFreeProjection::Solve(const ProjectionJob& job,
                                            const bridge::GridOutput& output) {
  if (this->ResultArrayName.empty()) {
    throw Error("Result Array Name is empty. Give the result a name.");
  }
  this->RunOnDevice(EstimateCost(job), [&](Context& context) {
    Projected result = Project(context, job);
    const ScopedPhase phase(context, Phase::Assembly);
    output.AddArray(context, std::move(result.Velocity), result.Layout, job.Velocity.At,
                    this->ResultArrayName.c_str(), true);

    output.AddFigure("CudaFlowDivergenceBefore", {result.Before.Rms, result.Before.Peak});
    output.AddFigure("CudaFlowDivergenceAfter", {result.After.Rms, result.After.Peak});
    output.AddFigure("CudaFlowRelativeChange", {result.RelativeChange});
    this->Report("RMS divergence before", bridge::Rough(result.Before.Rms));
    this->Report("RMS divergence after", bridge::Rough(result.After.Rms));
    this->Report("Field changed by", bridge::Rough(100 * result.RelativeChange) + "%");
    if (this->ReportSolve(job, result, result.FluidNodes, output) &&
        result.RelativeChange > SuspiciousChange) {
      this->Warn(Concat("The projection changed the field by ",
                        std::lround(100 * result.RelativeChange), "%. ", AdviceOnLargeChange(job)));
    }
  });
}

void vtkCudaDivergenceFreeProjection::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "ResultArrayName: " << this->ResultArrayName << "\n";
}
