#include "vtkCudaPathlines.h"

#include "Bridge/Geometry.h"
#include "Bridge/PathExport.h"
#include "Bridge/TimeSteps.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace cudaflow;
using Pipeline = vtkStreamingDemandDrivenPipeline;

struct vtkCudaPathlines::Animation {
  std::unique_ptr<ParticleTracer> Particles;
  bridge::SampledArrays Attributes;
  vtkSmartPointer<vtkDataObject> Seeds;
  std::vector<double> SliceTimes;
  int Ranks = 1;
};

vtkStandardNewMacro(vtkCudaPathlines);

vtkCudaPathlines::vtkCudaPathlines() : LastFrame(std::make_unique<Animation>()) {
  this->vtkAlgorithm::SetNumberOfInputPorts(2);
}

vtkCudaPathlines::~vtkCudaPathlines() = default;

void vtkCudaPathlines::SetSourceConnection(vtkAlgorithmOutput* seeds) {
  this->SetInputConnection(1, seeds);
}

void vtkCudaPathlines::SetSourceData(vtkDataObject* seeds) {
  this->SetInputData(1, seeds);
}

vtkPolyData* vtkCudaPathlines::GetOutput() {
  return vtkPolyData::SafeDownCast(this->GetOutputDataObject(0));
}

double vtkCudaPathlines::Start() const {
  return bridge::ValueOr(this->StartTime, this->InputTimeRange[0]);
}

double vtkCudaPathlines::End() const {
  return bridge::ValueOr(this->EndTime, this->InputTimeRange[1]);
}

int vtkCudaPathlines::FillOutputPortInformation(int /*port*/, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkPolyData");
  return 1;
}

int vtkCudaPathlines::RequestInformation(vtkInformation* /*request*/, vtkInformationVector** inputs,
                                         vtkInformationVector* outputs) {
  // This is called when anything here or upstream has changed, and not for a new time.
  this->Forget();
  const std::vector<double> times = bridge::TimesOf(inputs[0]->GetInformationObject(0));
  const bool steady = times.size() < 2;
  this->InputTimeRange[0] = steady ? 0 : times.front();
  this->InputTimeRange[1] = steady ? 1 : times.back();

  vtkInformation* info = outputs->GetInformationObject(0);
  if (steady || this->OutputType == PATHLINES) {
    info->Remove(Pipeline::TIME_STEPS());
    info->Remove(Pipeline::TIME_RANGE());
  }
  if (steady && this->OutputType != PATHLINES) {
    const std::array range{Min(this->Start(), this->End()), Max(this->Start(), this->End())};
    info->Set(Pipeline::TIME_RANGE(), range.data(), 2);
  }
  return 1;
}

void vtkCudaPathlines::Forget() {
  *this->LastFrame = {};
}

void vtkCudaPathlines::Execute(vtkInformationVector** inputs, vtkInformation* outInfo) {
  vtkInformation* flow = inputs[0]->GetInformationObject(0);
  const bridge::TimeKeeper keeper(flow);
  Animation& frame = *this->LastFrame;
  Communicator& comm = this->Ranks();
  if (comm.Any(frame.Seeds == nullptr || frame.Ranks != comm.Size())) {
    frame = {};
    frame.Seeds = bridge::GatherSeeds(
        bridge::CopyAtTime(inputs[1]->GetInformationObject(0), this->Start(), comm), comm);
    frame.Ranks = comm.Size();
  }
  vtkDataObject* seeds = frame.Seeds;
  ParticleTracer::RequireRoom(static_cast<double>(seeds->GetNumberOfElements(vtkDataObject::POINT)),
                              comm.Size());

  const bool hasTime = outInfo->Has(Pipeline::UPDATE_TIME_STEP()) != 0;
  const Schedule schedule = this->ScheduleFor(this->Start(), this->End());
  const bool hasNoSteps = this->ReleaseInterval == 0 && bridge::IsContinuous(flow);
  const PathJob job{this->SeriesOf(flow, schedule, frame.SliceTimes, &frame.Attributes),
                    bridge::PointsOf(seeds, this->Importer()),
                    schedule,
                    static_cast<PathOutput>(this->OutputType),
                    hasNoSteps ? std::abs(schedule.End - schedule.Start) / 100
                               : this->ReleaseInterval,
                    hasTime ? outInfo->Get(Pipeline::UPDATE_TIME_STEP()) : this->End(),
                    this->WrapPeriodicLines};
  this->RunOnDevice(EstimateCost(job), [&](Context& context) {
    Paths paths = FollowParticles(context, job, frame.Particles);
    const ScopedPhase phase(context, Phase::Assembly);
    for (const auto& [label, count] : bridge::CountParticles(paths)) {
      this->Report(label, FormatCount(count));
    }
    this->Warn(bridge::ExplainMissingPaths(job, paths));
    bridge::ExportPaths(context, std::move(paths), job.Output, frame.Attributes,
                        vtkPolyData::GetData(outInfo));
  });

  if (job.Output != PathOutput::Pathlines) {
    vtkDataObject::GetData(outInfo)->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(),
                                                           job.Time);
  }
}

void vtkCudaPathlines::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "OutputType: " << this->OutputType << "\n";
  os << indent << "StartTime: " << this->StartTime << "\n";
  os << indent << "EndTime: " << this->EndTime << "\n";
  os << indent << "ReleaseInterval: " << this->ReleaseInterval << "\n";
  os << indent << "WrapPeriodicLines: " << this->WrapPeriodicLines << "\n";
}
