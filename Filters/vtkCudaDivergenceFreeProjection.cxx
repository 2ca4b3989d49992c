#include "vtkCudaDivergenceFreeProjection.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Blanking.h"
#include "Bridge/Selection.h"
#include "Projection/Project.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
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

std::string WarningFor(const ProjectionJob& job, const Projected& result) {
  if (result.FluidNodes == 0) {
    return job.Mask
               ? Concat(
                     "There is no fluid: no point has both finite vectors and a mask value above ",
                     job.MaskThreshold, ". Lower Mask Threshold, or choose another Mask.")
               : "There is no fluid: every vector is NaN, infinite or blanked.";
  }
  if (!result.Converged) {
    return Concat("The projection did not converge: after ", result.Iterations, " iterations ",
                  result.Residual, " of the divergence is left, and Tolerance is ", job.Tolerance,
                  ". Raise Maximum Iterations or Tolerance.");
  }
  if (result.RelativeChange > SuspiciousChange) {
    return Concat("The projection changed the field by ", std::lround(100 * result.RelativeChange),
                  "%. ", AdviceOnLargeChange(job));
  }
  return {};
}

void AddFigures(const Projected& result, vtkDataObject* output) {
  bridge::AddFigure(output, "CudaFlowDivergenceBefore", {result.Before.Rms, result.Before.Peak});
  bridge::AddFigure(output, "CudaFlowDivergenceAfter", {result.After.Rms, result.After.Peak});
  bridge::AddFigure(output, "CudaFlowIterations", {static_cast<double>(result.Iterations)});
  bridge::AddFigure(output, "CudaFlowRelativeChange", {result.RelativeChange});
  bridge::AddFigure(output, "CudaFlowConverged", {result.Converged ? 1.0 : 0.0});
}

} // namespace

vtkStandardNewMacro(vtkCudaDivergenceFreeProjection);

int vtkCudaDivergenceFreeProjection::RequestDataObject(vtkInformation* /*request*/,
                                                       vtkInformationVector** inputs,
                                                       vtkInformationVector* outputs) {
  return CreateOutputLikeInput(inputs, outputs);
}

void vtkCudaDivergenceFreeProjection::Execute(vtkInformationVector** inputs,
                                              vtkInformation* outInfo) {
  vtkDataSet* input = RequireWholeGrid(inputs[0], outInfo);
  if (this->ResultArrayName.empty()) {
    throw Error("Result Array Name is empty. Give the result a name.");
  }
  Grid grid = this->GridOf(input, WALL);
  ProjectionJob job;
  job.Velocity = this->FindVectors(input, grid, this->Importer()).Vectors;
  job.Space =
      bridge::DomainOf(input, std::move(grid), vtkDataSetAttributes::HIDDENCELL, this->Importer());
  const bool onPoints = job.Velocity.At == Centring::Points;
  const bridge::ChosenArray mask =
      bridge::FindChosenScalars(input, this->GetInputArrayInformation(MASK), "Mask");
  if (mask.Array != nullptr) {
    if (mask.At != job.Velocity.At) {
      throw Error(
          "The vectors are on ", onPoints ? "points" : "cells", " and the mask is not. Apply ",
          onPoints ? "Cell Data to Point Data" : "Point Data to Cell Data", " to the mask.");
    }
    job.Mask = this->Importer().View(mask.Array);
  }
  job.MaskThreshold = this->GetMaskThreshold();
  job.Outside = static_cast<cudaflow::OutsideMask>(this->OutsideMask);
  job.Tolerance = this->Tolerance;
  job.MaximumIterations = this->MaximumIterations;
  const bool staysFloat =
      job.Velocity.Array.Values.Type == ScalarType::Float32 && !this->DoubleOutput;
  job.OutputType = staysFloat ? ScalarType::Float32 : ScalarType::Float64;

  this->RunOnDevice(Forecast(job), [&](Context& context) {
    Projected result = Project(context, job);
    const ScopedPhase phase(context, Phase::Assembly);
    const auto rough = [](double value) { return Concat(std::setprecision(3), value); };
    this->Report("RMS divergence before", rough(result.Before.Rms));
    this->Report("RMS divergence after", rough(result.After.Rms));
    this->Report("Iterations", FormatCount(result.Iterations));
    this->Report("Field changed by", rough(100 * result.RelativeChange) + "%");
    this->Warn(WarningFor(job, result));
    auto* output = vtkDataSet::GetData(outInfo);
    output->ShallowCopy(input);
    AddFigures(result, output);
    vtkDataSetAttributes* attributes =
        output->GetAttributes(onPoints ? vtkDataObject::POINT : vtkDataObject::CELL);
    const char* name = this->ResultArrayName.c_str();
    attributes->AddArray(
        bridge::Export(std::move(result.Velocity), name, staysFloat ? VTK_FLOAT : VTK_DOUBLE));
    attributes->SetActiveVectors(name);
  });
}

void vtkCudaDivergenceFreeProjection::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);

  os << indent << "OutsideMask: " << this->OutsideMask << "\n";
  os << indent << "Tolerance: " << this->Tolerance << "\n";
  os << indent << "MaximumIterations: " << this->MaximumIterations << "\n";
  os << indent << "DoubleOutput: " << this->DoubleOutput << "\n";
  os << indent << "ResultArrayName: " << this->ResultArrayName << "\n";
}
