#include "vtkCudaAlgorithm.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/ArrayImport.h"
#include "Bridge/Failure.h"
#include "Runtime/DeviceChoice.h"

#include "vtkCudaFlowSettings.h"

#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>

#include <algorithm>
#include <numeric>

using namespace cudaflow;

namespace {

std::string Line(const std::string& label, const std::string& text) {
  return Concat(label, '\t', text, '\n');
}

std::string FormatTime(double seconds) {
  return seconds < 1 ? Concat(std::fixed, std::setprecision(1), 1e3 * seconds, " ms")
                     : Concat(std::fixed, std::setprecision(2), seconds, " s");
}

} // namespace

struct vtkCudaAlgorithm::Internals {
  bridge::ArrayImporter Importer;

  // Of the update under way.
  std::string DeviceName;
  std::vector<double> Seconds;
  double UploadedBytes = 0;
  std::string Reported;
  bool GpuFailed = false;

  std::string LastRun;
};

vtkCudaAlgorithm::vtkCudaAlgorithm() : Private(std::make_unique<Internals>()) {}

vtkCudaAlgorithm::~vtkCudaAlgorithm() = default;

bridge::ArrayImporter& vtkCudaAlgorithm::Importer() {
  return this->Private->Importer;
}

int vtkCudaAlgorithm::RequestData(vtkInformation* /*request*/, vtkInformationVector** inputs,
                                  vtkInformationVector* outputs) {
  const ProfilerRange range(this->GetClassName());
  vtkDataObject* output = vtkDataObject::GetData(outputs);
  Internals& run = *this->Private;
  run.Importer.BeginUpdate();
  run.DeviceName.clear();
  run.Seconds.assign(PhaseNames.size(), 0);
  run.UploadedBytes = 0;
  run.Reported.clear();
  run.GpuFailed = false;

  bool finished = false;
  const std::string failure = bridge::FailureOf([&] {
    this->Execute(inputs, outputs->GetInformationObject(0));
    bridge::AddText(output, "CudaFlowDevice", run.DeviceName);
    bridge::AddFigure(output, "CudaFlowSeconds", run.Seconds);
    bridge::AddFigure(output, "CudaFlowUploadedBytes", {run.UploadedBytes});
    finished = true;
  });
  run.Importer.EndUpdate();
  if (finished) {
    const double seconds = std::accumulate(run.Seconds.begin(), run.Seconds.end(), 0.0);
    run.LastRun = Line("Device", run.DeviceName) + Line("Time", FormatTime(seconds)) + run.Reported;
    return 1;
  }
  output->Initialize();
  if (failure.empty()) {
    run.LastRun = Line("Aborted", "There is no output.");
    return 1;
  }
  run.LastRun = Line("Error", failure);
  vtkErrorMacro(<< failure);
  return 0;
}

const char* vtkCudaAlgorithm::GetLastRun() {
  return this->Private->LastRun.c_str();
}

void vtkCudaAlgorithm::Report(const std::string& label, const std::string& text) {
  this->Private->Reported += Line(label, text);
}

void vtkCudaAlgorithm::Warn(const std::string& text) {
  // The blocks of a composite would each give the same one.
  if (!text.empty() && this->Private->Reported.find(text) == std::string::npos) {
    this->Report("Warning", text);
    vtkWarningMacro(<< text);
  }
}

void vtkCudaAlgorithm::RunOnDevice(const Workload& forecast,
                                   const std::function<void(Context&)>& work) {
  const Context::ProgressCallback progress = bridge::ProgressOf(this);
  const auto runOn = [&](Gpu* gpu) {
    Context context(gpu, progress);
    work(context);
    Internals& run = *this->Private;
    run.DeviceName = context.DeviceName();
    run.UploadedBytes += static_cast<double>(context.UploadedBytes);
    const auto seconds = context.PhaseSeconds();
    std::transform(seconds.begin(), seconds.end(), run.Seconds.begin(), run.Seconds.begin(),
                   std::plus<>());
  };

  if (this->Device == DEVICE_GPU) {
    runOn(&OpenChosenGpu(progress));
    return;
  }
  const int preference =
      this->Device == DEVICE_AUTO ? vtkCudaFlowSettings::GetDefaultDevice() : DEVICE_CPU;
  try {
    if (preference == DEVICE_CPU || this->Private->GpuFailed) {
      runOn(nullptr);
    } else {
      runOn(preference == DEVICE_GPU ? &OpenChosenGpu(progress)
                                     : ChooseFasterDevice(forecast, progress));
    }
  } catch (const GpuError& error) {
    this->Private->GpuFailed = true;
    this->Warn(Concat(error.what(), " This update runs on the CPU instead."));
    runOn(nullptr);
  }
}

void vtkCudaAlgorithm::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Device: " << this->Device << "\n";
}
