#include "vtkCudaProjectingFilter.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Fluid.h"
#include "Projection/Project.h"

using namespace cudaflow;

int vtkCudaProjectingFilter::RequestDataObject(vtkInformation* /*request*/,
                                               vtkInformationVector** inputs,
                                               vtkInformationVector* outputs) {
  return CreateOutputLikeInput(inputs, outputs);
}

ProjectionJob vtkCudaProjectingFilter::JobFor(vtkDataSet* input) {
  ProjectionJob job{this->FluidOf(input, this->Importer()),
                    {this->Tolerance, this->MaximumIterations}};
  job.Outside = static_cast<cudaflow::OutsideMask>(this->OutsideMask);
  const bool staysFloat =
      job.Velocity.Array.Values.Type == ScalarType::Float32 && !this->DoubleOutput;
  job.OutputType = staysFloat ? ScalarType::Float32 : ScalarType::Float64;
  return job;
}

bool vtkCudaProjectingFilter::ReportSolve(const ProjectionJob& job, const Convergence& solve,
                                          vtkIdType fluidNodes, vtkDataObject* output) {
  this->Report("Iterations", FormatCount(solve.Iterations));
  bridge::AddFigure(output, "CudaFlowIterations", {static_cast<double>(solve.Iterations)});
  bridge::AddFigure(output, "CudaFlowConverged", {solve.Converged ? 1.0 : 0.0});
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
