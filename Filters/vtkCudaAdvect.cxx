#include "vtkCudaAdvect.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Failure.h"
#include "Bridge/Fluid.h"
#include "Bridge/Geometry.h"
#include "Bridge/TimeSteps.h"
#include "Transport/Advection.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkObjectFactory.h>

#include <algorithm>

using namespace cudaflow;

struct vtkCudaAdvect::State {
  State(vtkDataObject* data, Communicator& comm) : First(data, comm) {}

  bridge::HeldStep First;
  std::vector<vtkDataArray*> Carried;
  AdvectionJob Job;
  std::optional<Advection> Run;
  bridge::TimeSpan Span{};
  std::vector<double> SliceTimes;
};

vtkStandardNewMacro(vtkCudaAdvect);

vtkCudaAdvect::vtkCudaAdvect() = default;

vtkCudaAdvect::~vtkCudaAdvect() = default;

void vtkCudaAdvect::AddArray(const char* name) {
  if (name != nullptr && std::count(this->Arrays.begin(), this->Arrays.end(), name) == 0) {
    this->Arrays.emplace_back(name);
    this->Modified();
  }
}

void vtkCudaAdvect::ClearArrays() {
  if (!this->Arrays.empty()) {
    this->Arrays.clear();
    this->Modified();
  }
}

std::vector<double> vtkCudaAdvect::FrameTimes(vtkInformation* input) {
  const FlowSeries flow{bridge::TimesOf(input), {}};
  this->InputTimeRange[0] = flow.IsSteady() ? 0 : flow.Times.front();
  this->InputTimeRange[1] = flow.IsSteady() ? 1 : flow.Times.back();
  const double start = bridge::ValueOr(this->StartTime, this->InputTimeRange[0]);
  const double end = bridge::ValueOr(this->EndTime, this->InputTimeRange[1]);
  flow.RequireRange(start, end, "Change Start Time or End Time.");
  if (this->NumberOfTimeSteps != 0 || flow.IsSteady() || bridge::IsContinuous(input)) {
    return EvenTimes(start, end, this->NumberOfTimeSteps != 0 ? this->NumberOfTimeSteps : 51);
  }
  std::vector<double> times = EvenTimes(start, end, 2);
  std::copy_if(
      flow.Times.begin(), flow.Times.end(), std::inserter(times, times.begin() + 1),
      [&](double time) { return time > start + flow.Rounding() && time < end - flow.Rounding(); });
  return times;
}

CostEstimate vtkCudaAdvect::Prepare(vtkInformation* input, const std::vector<double>& times) {
  if (this->Arrays.empty() && this->GetSourceShape() == NONE) {
    throw Error("There is nothing to carry. Choose Arrays, or a Source Shape for dye.");
  }
  this->Kept = std::make_unique<State>(bridge::CopyAtTime(input, times.front(), this->Ranks()),
                                       this->Ranks());
  auto& [first, carried, job, run, span, sliceTimes] = *this->Kept;
  this->FindFillValues(input, first.Source, first.Importer, true);
  span = {times.front(), times.back(), this->GetTimeStep(), bridge::ProgressOf(this)};
  job.Start = this->FluidOf(first.Data(), first.Importer);
  job.Start.Outside = OutsideMask::Solid;
  job.StartTime = times.front();
  job.Options = this->OptionsFor(first.Data(), job.Start, first.Importer);
  for (const std::string& name : this->Arrays) {
    if (name == "Dye" && this->GetSourceShape() != NONE) {
      throw Error("The new dye would replace the array \"Dye\" that is carried. Rename it, or set "
                  "Source Shape to None.");
    }
    const bridge::ChosenArray chosen =
        bridge::FindNamedArray(first.Data(), name, job.Start.Velocity.At, "Arrays");
    carried.push_back(chosen.Array);
    job.Arrays.push_back(
        bridge::ViewBeside(job.Start.Velocity, chosen, Concat('"', name, '"'), first.Importer));
  }
  return EstimateCost(job, static_cast<int>(times.size()));
}

void vtkCudaAdvect::Start(Context& context) {
  this->WarnOfIdleness(this->Kept->Job.Start,
                       this->Kept->Run.emplace(context, this->Kept->Job).Mover());
}

void vtkCudaAdvect::GoTo(Context& context, vtkInformation* input, double time) {
  const FlowSeries flow = bridge::SeriesOf(
      input, this->Ranks(), this->Kept->Span, this->Kept->SliceTimes, [&](bridge::HeldStep& step) {
        this->FindFillValues(input, step.Source, step.Importer, true);
        return SliceOf(this->FluidOf(step.Data(), step.Importer));
      });
  this->Kept->Run.value().GoTo(context, flow, time);
}

void vtkCudaAdvect::Export(Context& context, vtkDataSet* input, vtkDataObject* output) {
  const auto& [first, carried, job, run, span, sliceTimes] = *this->Kept;
  std::vector<HostArray> results = run.value().Store(context);
  const ScopedPhase phase(context, Phase::Assembly);
  const Association association = job.Start.Velocity.At;
  RequireTuples(results.front().View(), this->GridOf(input, WALL).Size(association));
  vtkDataSetAttributes* arrays = bridge::PassInput(input, association, output);
  for (std::size_t i = 0; i < carried.size(); ++i) {
    arrays->AddArray(bridge::ExportLike(std::move(results[i]), carried[i]));
  }
  if (results.size() > carried.size()) {
    arrays->AddArray(bridge::ExportReal(std::move(results.back()), "Dye"));
    arrays->SetActiveScalars("Dye");
  }
  bridge::AddFigure(output, "CudaFlowSteps", {static_cast<double>(run.value().StepsTaken())});
  this->Report("Steps from the start", FormatCount(run.value().StepsTaken()));
}

void vtkCudaAdvect::Forget() {
  this->Superclass::Forget();
  this->Kept.reset();
}

void vtkCudaAdvect::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "StartTime: " << this->StartTime << "\n";
  os << indent << "EndTime: " << this->EndTime << "\n";
  os << indent << "NumberOfTimeSteps: " << this->NumberOfTimeSteps << "\n";
}
