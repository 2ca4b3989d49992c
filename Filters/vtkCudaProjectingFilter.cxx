#include "vtkCudaProjectingFilter.h"

#include "Bridge/Fluid.h"
#include "Bridge/GridOutput.h"
#include "Solver/Project.h"

using namespace cudaflow;

int vtkCudaProjectingFilter::RequestDataObject(vtkInformation* /*request*/,
                                               vtkInformationVector** inputs,
                                               vtkInformationVector* outputs) {
  return CreateOutputLikeInput(inputs, outputs);
}

void vtkCudaProjectingFilter::Execute(vtkInformationVector** inputs, vtkInformation* outInfo) {
  const bridge::Grids grids = this->GridsOn(inputs[0]);
  grids.RequireApart();
  for (const bridge::GridOutput& output : bridge::GridOutput::In(
           vtkDataObject::GetData(inputs[0]), grids, vtkDataObject::GetData(outInfo))) {
    ProjectionJob job{this->FluidOf(output.Source->Data(), this->Importer()),
                      {this->Tolerance, this->MaximumIterations}};
    job.Space.Split = output.Source->Split(
        [&](vtkDataSet* piece) { return this->FluidOf(piece, this->Importer()).Data(); });
    job.Outside = static_cast<cudaflow::OutsideMask>(this->OutsideMask);
    const bool staysFloat =
        job.Velocity.Array.Values.Type == ScalarType::Float32 && !this->DoubleOutput;
    job.OutputType = staysFloat ? ScalarType::Float32 : ScalarType::Float64;
    this->Solve(job, output);
  }
}

bool vtkCudaProjectingFilter::ReportSolve(const ProjectionJob& job, const Convergence& solve,
                                          vtkIdType fluidNodes, const bridge::GridOutput& output) {
  this->Report("Iterations", FormatCount(solve.Iterations));
  output.AddFigure("CudaFlowIterations", {static_cast<double>(solve.Iterations)});
  output.AddFigure("CudaFlowConverged", {solve.Converged ? 1.0 : 0.0});
  const std::string warning =
      fluidNodes == 0 ? bridge::ExplainNoFluid(job) : bridge::ExplainFailure(solve, job.Limits);
  this->Warn(warning);
  return warning.empty();
}

void vtkCudaProjectingFilter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "OutsideMask: " << this->OutsideMask << "\n";
  os << indent << "Tolerance: " << this->Tolerance << "\n";
  os << indent << "MaximumIterations: " << this->MaximumIterations << "\n";
  os << indent << "DoubleOutput: " << this->DoubleOutput << "\n";
}
