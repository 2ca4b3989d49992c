#include "vtkCudaSmoke.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Fluid.h"
#include "Bridge/Geometry.h"
#include "Bridge/TimeSteps.h"
#include "Transport/Smoke.h"

#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>

using namespace cudaflow;
using Pipeline = vtkStreamingDemandDrivenPipeline;

struct vtkCudaSmoke::State {
  State(vtkDataObject* data, Communicator& comm) : First(data, comm) {}

  bridge::HeldStep First;
  SmokeJob Job;
  std::optional<Smoke> Run;
};

namespace {

void AddHistory(const std::vector<SmokeStep>& steps, vtkDataObject* output) {
  const auto add = [&](const char* name, const auto& figureOf) {
    std::vector<double> figures(steps.size());
    std::transform(steps.begin(), steps.end(), figures.begin(), figureOf);
    bridge::AddFigure(output, name, figures);
  };
  add("CudaFlowStepTimes", [](const SmokeStep& step) { return step.Time; });
  add("CudaFlowStepIterations", [](const SmokeStep& step) { return step.Iterations; });
  add("CudaFlowStepDivergenceBefore", [](const SmokeStep& step) { return step.Before.Rms; });
  add("CudaFlowStepDivergenceAfter", [](const SmokeStep& step) { return step.After.Rms; });
  bridge::AddFigure(output, "CudaFlowSteps", {static_cast<double>(steps.size() - 1)});
}

} // namespace

vtkStandardNewMacro(vtkCudaSmoke);

vtkCudaSmoke::vtkCudaSmoke() = default;

vtkCudaSmoke::~vtkCudaSmoke() = default;

int vtkCudaSmoke::RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputs,
                                      vtkInformationVector* outputs) {
  // The smoke's time is its own.
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  if (const std::vector<double> times = bridge::TimesOf(input); !times.empty()) {
    input->Set(Pipeline::UPDATE_TIME_STEP(), times.front());
  }
  return this->Superclass::RequestUpdateExtent(request, inputs, outputs);
}

std::vector<double> vtkCudaSmoke::FrameTimes(vtkInformation* /*input*/) {
  return EvenTimes(0, this->EndTime, this->NumberOfTimeSteps);
}

CostEstimate vtkCudaSmoke::Prepare(vtkInformation* input, const std::vector<double>& times) {
  this->Kept = std::make_unique<State>(vtkDataObject::GetData(input), this->Ranks());
  auto& [first, job, run] = *this->Kept;
  this->FindFillValues(input, first.Source, first.Importer, false);
  constexpr std::array choices{VECTORS, COMPONENT_X, COMPONENT_Y, COMPONENT_Z};
  const bool atRest = std::none_of(choices.begin(), choices.end(), [&](int index) {
    return bridge::IsChosen(this->GetInputArrayInformation(index));
  });
  job.Start = this->FluidOf(first.Data(), first.Importer, atRest);
  job.Start.Outside = OutsideMask::Solid;
  job.Start.Gaps = NodeKind::Solid;
  job.Options = this->OptionsFor(first.Data(), job.Start, first.Importer);
  job.Buoyancy = bridge::ValueOr(this->Buoyancy, 0.1 * job.Start.Space.Geometry.LongestSide());
  job.Weight = this->Weight;
  job.Up = MakeVec<3>([&](int a) { return this->UpDirection[a]; });
  job.Cooling = this->Cooling;
  job.Viscosity = this->Viscosity;
  job.Limits = {this->Tolerance, this->MaximumIterations};
  return EstimateCost(job, static_cast<int>(times.size()));
}

void vtkCudaSmoke::Start(Context& context) {
  this->WarnOfIdleness(this->Kept->Job.Start,
                       this->Kept->Run.emplace(context, this->Kept->Job).Mover());
}

void vtkCudaSmoke::GoTo(Context& context, vtkInformation* /*input*/, double time) {
  this->Kept->Run.value().GoTo(context, time);
}

void vtkCudaSmoke::Export(Context& context, vtkDataSet* input, vtkDataObject* output) {
  const auto& [first, job, run] = *this->Kept;
  Smoke::Frame frame =
      run.value().Store(context, this->DoubleOutput ? ScalarType::Float64 : ScalarType::Float32);
  const ScopedPhase phase(context, Phase::Assembly);
  vtkDataSetAttributes* arrays = bridge::PassInput(input, job.Start.Velocity.At, output);
  arrays->AddArray(bridge::ExportReal(std::move(frame.Velocity), "Velocity"));
  arrays->AddArray(bridge::ExportReal(std::move(frame.Temperature), "Temperature"));
  arrays->AddArray(bridge::ExportReal(std::move(frame.Density), "Density"));
  arrays->SetActiveVectors("Velocity");
  arrays->SetActiveScalars("Density");

  const std::vector<SmokeStep>& steps = run.value().History();
  AddHistory(steps, output);
  this->Report("Steps from the start", FormatCount(static_cast<Index>(steps.size()) - 1));
  this->Report("RMS divergence before", bridge::Rough(steps.back().Before.Rms));
  this->Report("RMS divergence after", bridge::Rough(steps.back().After.Rms));
  this->Report("Iterations", FormatCount(steps.back().Iterations));
  const auto failed = std::find_if(steps.begin(), steps.end(),
                                   [](const SmokeStep& step) { return !step.Converged; });
  if (failed != steps.end()) {
    this->Warn(Concat("At time ", failed->Time, ": ", bridge::ExplainFailure(*failed, job.Limits)));
  }
}

void vtkCudaSmoke::Forget() {
  this->Superclass::Forget();
  this->Kept.reset();
}

void vtkCudaSmoke::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "EndTime: " << this->EndTime << "\n";
  os << indent << "NumberOfTimeSteps: " << this->NumberOfTimeSteps << "\n";
  os << indent << "Buoyancy: " << this->Buoyancy << "\n";
  os << indent << "Weight: " << this->Weight << "\n";
  os << indent << "UpDirection: " << this->UpDirection[0] << " " << this->UpDirection[1] << " "
     << this->UpDirection[2] << "\n";
  os << indent << "Cooling: " << this->Cooling << "\n";
  os << indent << "Viscosity: " << this->Viscosity << "\n";
  os << indent << "Tolerance: " << this->Tolerance << "\n";
  os << indent << "MaximumIterations: " << this->MaximumIterations << "\n";
  os << indent << "DoubleOutput: " << this->DoubleOutput << "\n";
}
