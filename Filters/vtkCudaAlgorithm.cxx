#include "vtkCudaAlgorithm.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/ArrayImport.h"
#include "Bridge/ArrayMonitor.h"
#include "Bridge/Failure.h"
#include "Bridge/Ranks.h"
#include "Bridge/Selection.h"
#include "Runtime/DeviceChoice.h"
#include "Runtime/Placement.h"

#include "vtkCudaFlowSettings.h"

#include <vtkDataObject.h>

#include <vtkDemandDrivenPipeline.h>
#include <vtkFieldData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkNew.h>

#include <algorithm>
#include <numeric>
#include <utility>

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
  bridge::ArrayMonitor Monitor;
  Communicator Ranks;
  std::string DeviceName;
  std::vector<double> Seconds;
  double UploadedBytes = 0;
  std::string Reported;
  std::vector<std::string> Warnings;
  bool GpuFailed = false;

  std::string LastRun;
};

vtkCudaAlgorithm::vtkCudaAlgorithm() : Private(std::make_unique<Internals>()) {}

vtkCudaAlgorithm::~vtkCudaAlgorithm() = default;

bridge::ArrayImporter& vtkCudaAlgorithm::Importer() {
  return this->Private->Importer;
}

bridge::ArrayMonitor& vtkCudaAlgorithm::Monitor() {
  return this->Private->Monitor;
}

Communicator& vtkCudaAlgorithm::Ranks() {
  return this->Private->Ranks;
}

int vtkCudaAlgorithm::ModifyRequest(vtkInformation* request, int when) {
  if (request->Has(vtkDemandDrivenPipeline::REQUEST_INFORMATION()) != 0) {
    bridge::GuardChoices(this);
  }
  if (when != vtkExecutive::BeforeForward || this->GetNumberOfInputPorts() == 0) {
    return 1;
  }
  if (request->Has(vtkDemandDrivenPipeline::REQUEST_DATA_OBJECT()) != 0 &&
      this->GetNumberOfInputConnections(0) == 0) {
    vtkErrorMacro("There is no input. Select a source first, or name one as the input.");
  }
  if (request->Has(vtkDemandDrivenPipeline::REQUEST_DATA()) == 0) {
    return 1;
  }
  const std::unique_ptr<CommunicatorBackend> backend =
      bridge::BackendFor(this->GetOutputInformation(0));
  if (!backend) {
    return 1;
  }
  Communicator comm(backend.get());
  bool updated = false;
  const std::string failure = bridge::FailureOf([&] {
    bridge::UpdateInputsCollectively(this, request, comm);
    updated = true;
  });
  if (!updated) {
    this->Abandon(failure, comm.Rank() == 0);
  }
  return updated ? 1 : 0;
}

void vtkCudaAlgorithm::Abandon(const std::string& failure, bool speaks) {
  vtkInformation* outInfo = this->GetOutputInformation(0);
  vtkDataObject::GetData(outInfo)->Initialize();
  bridge::ForgetRequestedExtents(outInfo);

  if (failure.empty()) {
    this->Private->LastRun = Line("Aborted", "There is no output.");
    return;
  }
  this->Private->LastRun = Line("Error", failure);
  if (speaks) {
    vtkErrorMacro(<< failure);
  }
}

void vtkCudaAlgorithm::ExecuteOnCheckedArrays(vtkInformationVector** inputs,
                                              vtkInformation* outInfo) {
  Internals& run = *this->Private;
  const auto attempt = [&](bool checksFirst) {
    run.Reported.clear();
    run.Warnings.clear();
    run.Monitor.BeginUpdate(checksFirst);
    std::exception_ptr failure;
    try {
      run.Ranks.RunCollectively([&] { this->Execute(inputs, outInfo); });
    } catch (const std::exception&) {
      failure = std::current_exception();
      run.Ranks.ClearError();
    }
    if (run.Importer.HasCopies()) {
      run.Monitor.ExpectCopies();
    }
    const bool wasMisled = run.Ranks.Any(run.Monitor.EndUpdate());
    run.Importer.EndUpdate();
    if (wasMisled) {
      this->Forget();
    } else if (failure) {
      std::rethrow_exception(failure);
    }
    return !wasMisled;
  };

  vtkDataObject* output = vtkDataObject::GetData(outInfo);
  const vtkNew<vtkFieldData> passed;
  passed->ShallowCopy(output->GetFieldData());
  if (!attempt(false)) {
    output->Initialize();
    output->GetFieldData()->ShallowCopy(passed);
    attempt(true);
  }
}

int vtkCudaAlgorithm::RequestData(vtkInformation* /*request*/, vtkInformationVector** inputs,
                                  vtkInformationVector* outputs) {
  const ProfilerRange range(this->GetClassName());
  vtkDataObject* output = vtkDataObject::GetData(outputs);
  Internals& run = *this->Private;

  run.DeviceName.clear();
  run.Seconds.assign(PhaseNames.size(), 0);
  run.UploadedBytes = 0;
  run.GpuFailed = false;

  vtkInformation* outInfo = outputs->GetInformationObject(0);
  const std::unique_ptr<CommunicatorBackend> backend = bridge::BackendFor(outInfo);
  const bool isSource = this->GetNumberOfInputPorts() == 0; // which needs no other piece
  Communicator& comm = run.Ranks = Communicator(backend.get());
  bool finished = false;
  const std::string failure = bridge::FailureOf([&] {
    if (!isSource && bridge::IsSplit(outInfo) && !backend) {
      throw Error(
          "The update is split into pieces that are not one for each MPI rank, as when it "
          "is streamed. CudaFlow needs all pieces at once: ask for one, or one on each rank.");
    }
    comm.RunCollectively([&] {
      FindPlacement(comm);
      this->ExecuteOnCheckedArrays(inputs, outInfo);
    });
    finished = true;
  });
  const Communicator done = std::exchange(comm, Communicator());
  for (const std::string& warning : std::exchange(run.Warnings, {})) {
    if (done.Rank() == 0) {
      vtkWarningMacro(<< warning);
    }
  }
  if (!finished) {
    this->Abandon(failure, done.Rank() == 0);
    if (failure.empty() && !done.IsSerial()) {
      this->SetAbortOutput(true); // or only the rank that was told would run again
    }
    if (!failure.empty() && done.Rank() > 0) {
      bridge::SilenceNextError(this->GetExecutive()); // its remark that we have failed
    }
    return failure.empty() ? 1 : 0;
  }
  bridge::AddText(output, "CudaFlowDevice", run.DeviceName);
  bridge::AddFigure(output, "CudaFlowSeconds", run.Seconds);
  bridge::AddFigure(output, "CudaFlowUploadedBytes", {run.UploadedBytes});
  const double seconds = std::accumulate(run.Seconds.begin(), run.Seconds.end(), 0.0);
  run.LastRun = Line("Device", run.DeviceName) + Line("Time", FormatTime(seconds));
  if (!done.IsSerial()) {
    if (!isSource) { // a source makes only the extent asked for, and must run again for more
      bridge::MarkAsWhole(outInfo);
    }
    bridge::AddFigure(output, "CudaFlowSent", {done.Sent().Bytes, done.Sent().Messages});
    run.LastRun += Line("Ranks", FormatCount(done.Size()));
  }
  run.LastRun += run.Reported;
  return 1;
}

const char* vtkCudaAlgorithm::GetLastRun() {
  return this->Private->LastRun.c_str();
}

void vtkCudaAlgorithm::Report(const std::string& label, const std::string& text) {
  this->Private->Reported += Line(label, text);
}

void vtkCudaAlgorithm::ReportOnce(const std::string& label, const std::string& text) {
  if (this->Private->Reported.find(Line(label, text)) == std::string::npos) {
    this->Report(label, text);
  }
}

void vtkCudaAlgorithm::Warn(const std::string& text) {
  // The blocks of a composite would each give the same one.
  if (!text.empty() && this->Private->Reported.find(text) == std::string::npos) {
    this->Report("Warning", text);
    this->Private->Warnings.push_back(text);
  }
}

void vtkCudaAlgorithm::RunOnDevice(const CostEstimate& cost,
                                   const std::function<void(Context&)>& work) {
  Internals& run = *this->Private;
  const Context::ProgressCallback progress = bridge::ProgressOf(this);
  const auto open = [&](int device) {
    if (device == DEVICE_AUTO) {
      return ChooseFasterDevice(cost.Times(1.0 / run.Ranks.Size()), progress);
    }
    return device == DEVICE_GPU ? &OpenChosenGpu(progress) : nullptr;
  };
  const auto runOn = [&](int device) {
    run.Ranks.RunCollectively([&] {
      Context context(open(device), progress, &run.Ranks);
      if (context.OnGpu()) {
        run.Monitor.ExpectCopies();
      }
      work(context);
      run.DeviceName = context.DeviceName();
      run.UploadedBytes += static_cast<double>(context.UploadedBytes);
      const auto seconds = context.PhaseSeconds();
      std::transform(seconds.begin(), seconds.end(), run.Seconds.begin(), run.Seconds.begin(),
                     std::plus<>());
    });
  };

  if (this->Device != DEVICE_AUTO) {
    runOn(this->Device);
    return;
  }
  try {
    runOn(run.GpuFailed ? DEVICE_CPU : vtkCudaFlowSettings::GetDefaultDevice());
  } catch (const GpuError& error) {
    run.GpuFailed = true;
    run.Ranks.ClearError();
    this->Warn(Concat(error.what(), " This update runs on the CPU instead."));
    runOn(DEVICE_CPU);
  }
}

void vtkCudaAlgorithm::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Device: " << this->Device << "\n";
}
