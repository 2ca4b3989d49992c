#include "vtkCudaStreamTracer.h"

#include "Analyses/Streamlines.h"
#include "Bridge/Geometry.h"
#include "Bridge/LineExport.h"
#include "Bridge/PartitionedDataset.h"
#include "Particles/FlowSeries.h"

#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>

using namespace cudaflow;

namespace {

TraceOptions OptionsOf(vtkCudaStreamTracer& tracer) {
  TraceOptions options;
  options.Method = static_cast<Integrator>(tracer.GetIntegratorType());
  options.Direction = static_cast<TraceDirection>(tracer.GetIntegrationDirection());
  options.Unit = static_cast<StepUnit>(tracer.GetIntegrationStepUnit());
  options.InitialStep = tracer.GetInitialIntegrationStep();
  options.MinimumStep = tracer.GetMinimumIntegrationStep();
  options.MaximumStep = tracer.GetMaximumIntegrationStep();
  options.MaximumError = tracer.GetMaximumError();
  options.MaximumSteps = tracer.GetMaximumNumberOfSteps();
  options.MaximumLength = tracer.GetMaximumPropagation();
  options.TerminalSpeed = tracer.GetTerminalSpeed();
  options.EndOnBoundary = tracer.GetEndOnBoundary();
  options.EndPointsOnly = tracer.GetEndPointsOnly();
  options.ComputeVorticity = tracer.GetComputeVorticity();
  options.Arithmetic = static_cast<Precision>(tracer.GetPrecision());
  options.Blend = static_cast<Interpolation>(tracer.GetInterpolation());
  options.WrapPeriodicLines = tracer.GetWrapPeriodicLines();
  return options;
}

} // namespace

vtkStandardNewMacro(vtkCudaStreamTracer);

vtkCudaStreamTracer::vtkCudaStreamTracer() {
  this->vtkAlgorithm::SetNumberOfInputPorts(2);
}

void vtkCudaStreamTracer::SetSourceConnection(vtkAlgorithmOutput* seeds) {
  this->SetInputConnection(1, seeds);
}

void vtkCudaStreamTracer::SetSeedSource(vtkAlgorithm* seeds) {
  this->SetSourceConnection(seeds != nullptr ? seeds->GetOutputPort() : nullptr);
}

void vtkCudaStreamTracer::SetSourceData(vtkDataObject* seeds) {
  this->SetInputData(1, seeds);
}

vtkPolyData* vtkCudaStreamTracer::GetOutput() {
  return vtkPolyData::SafeDownCast(this->GetOutputDataObject(0));
}

int vtkCudaStreamTracer::FillOutputPortInformation(int /*port*/, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkPolyData");
  return 1;
}

void vtkCudaStreamTracer::Execute(vtkInformationVector** inputs, vtkInformation* outInfo) {
  const bridge::Grids grids = this->GridsOn(inputs[0]);
  vtkDataSet* input = grids.One().Data();
  const Grid grid = this->GridOf(input, OPEN);
  TraceOptions options = OptionsOf(*this);
  if (options.MaximumLength == -1e299) { // ParaView could not set its default, as in symmetric MPI
    options.MaximumLength = grid.LongestSide();
  }
  if (input->IsA("vtkRectilinearGrid") != 0 && grid.Dimension() > 0) {
    // vtkStreamTracer allows nothing here, but seeds on a face are often rounded to float.
    options.Tolerance =
        options.EndOnBoundary ? 1e-3 * grid.SmallestCellSide() / grid.Diagonal() : 0;
  }
  const auto source = bridge::GatherSeeds(vtkDataObject::GetData(inputs[1]), this->Ranks());
  RequireRoomForSeeds(source->GetNumberOfElements(vtkDataObject::POINT), options,
                      this->Ranks().Size());
  const ArrayView seeds = bridge::PointsOf(source, this->Importer());
  bridge::SampledArrays arrays;
  FlowSlice flow;
  try {
    flow = this->FlowOn(grids.One(), this->Importer(), &arrays, false);
  } catch (const Error& error) {
    throw Error(error.what(), bridge::RemarkOnSeeds(grid, seeds)); // a new input often breaks both
  }
  if (flow.Velocity.At == Association::Cells && options.Blend != cudaflow::Interpolation::Linear &&
      options.Blend != cudaflow::Interpolation::Nearest) {
    this->Warn("Interpolation does not apply to the vectors, which are on cells and so constant in "
               "each. Apply Cell Data to Point Data first.");
  }
  const TraceJob job{flow.Space, flow.Velocity, seeds, flow.Attributes, options};

  this->RunOnDevice(EstimateCost(job), [&](Context& context) {
    Streamlines lines = TraceStreamlines(context, job);
    const ScopedPhase phase(context, Phase::Assembly);
    for (const auto& [label, count] : bridge::CountLines(job, lines.Tally)) {
      this->Report(label, FormatCount(count));
    }
    this->Warn(bridge::ExplainMissingLines(job, lines.Tally, lines.AllCells));
    auto* output = vtkPolyData::GetData(outInfo);
    output->GetFieldData()->PassData(input->GetFieldData());
    bridge::ExportLines(std::move(lines), job.Options, arrays, output);
  });
}

void vtkCudaStreamTracer::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "IntegrationDirection: " << this->IntegrationDirection << "\n";
  os << indent << "IntegratorType: " << this->IntegratorType << "\n";
  os << indent << "IntegrationStepUnit: " << this->IntegrationStepUnit << "\n";
  os << indent << "InitialIntegrationStep: " << this->InitialIntegrationStep << "\n";
  os << indent << "MinimumIntegrationStep: " << this->MinimumIntegrationStep << "\n";
  os << indent << "MaximumIntegrationStep: " << this->MaximumIntegrationStep << "\n";
  os << indent << "MaximumError: " << this->MaximumError << "\n";
  os << indent << "MaximumNumberOfSteps: " << this->MaximumNumberOfSteps << "\n";
  os << indent << "MaximumPropagation: " << this->MaximumPropagation << "\n";
  os << indent << "TerminalSpeed: " << this->TerminalSpeed << "\n";
  os << indent << "ComputeVorticity: " << this->ComputeVorticity << "\n";
  os << indent << "EndOnBoundary: " << this->EndOnBoundary << "\n";
  os << indent << "EndPointsOnly: " << this->EndPointsOnly << "\n";
  os << indent << "WrapPeriodicLines: " << this->WrapPeriodicLines << "\n";
  os << indent << "Precision: " << this->Precision << "\n";
}
