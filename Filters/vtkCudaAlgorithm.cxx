#include "vtkCudaAlgorithm.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/ArrayImport.h"
#include "Runtime/Context.h"
#include "Runtime/DeviceChoice.h"
#include "Runtime/Settings.h"
#include "vtkCudaFlowSettings.h"

#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>

using namespace cudaflow;

struct vtkCudaAlgorithm::Internals {
  bridge::ArrayImporter Importer;

  // Of the update under way.
  std::string DeviceName;
  std::vector<double> Seconds;
  double UploadedBytes = 0;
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

  std::string failure;
  try {
    this->Execute(inputs, outputs->GetInformationObject(0));
    bridge::AddText(output, "CudaFlowDevice", run.DeviceName);
    bridge::AddFigure(output, "CudaFlowSeconds", run.Seconds);
    bridge::AddFigure(output, "CudaFlowUploadedBytes", {run.UploadedBytes});
  } catch (const Aborted&) {
    output->Initialize();
  } catch (const GpuError& error) {
    failure = Concat(error.what(), " Set Device to Auto or CPU to run without the GPU.");
  } catch (const std::bad_alloc&) {
    failure = "The system ran out of memory. Ask for a smaller output, or close other data sets.";
  } catch (const std::exception& error) {
    failure = error.what();
  }
  run.Importer.EndUpdate();
  if (failure.empty()) {
    return 1;
  }
  output->Initialize();
  vtkErrorMacro(<< failure);
  return 0;
}

void vtkCudaAlgorithm::RunOnDevice(const Workload& forecast,
                                   const std::function<void(Context&)>& work) {
  const auto runOn = [&](Gpu* gpu) {
    Context context(gpu, [this](double fraction) {
      this->UpdateProgress(fraction);
      return !this->CheckAbort();
    });
    work(context);
    Internals& run = *this->Private;
    run.DeviceName = context.DeviceName();
    run.UploadedBytes += static_cast<double>(context.UploadedBytes);
    const auto seconds = context.PhaseSeconds();
    std::transform(seconds.begin(), seconds.end(), run.Seconds.begin(), run.Seconds.begin(),
                   std::plus<>());
  };

  if (this->Device == DEVICE_GPU) {
    runOn(&Gpu::Open(GetSettings().GpuIndex));
    return;
  }
  const int preference =
      this->Device == DEVICE_AUTO ? vtkCudaFlowSettings::GetDefaultDevice() : DEVICE_CPU;
  try {
    if (preference == DEVICE_CPU) {
      runOn(nullptr);
    } else {
      runOn(preference == DEVICE_GPU ? &Gpu::Open(GetSettings().GpuIndex)
                                     : ChooseFasterDevice(forecast));
    }
  } catch (const GpuError& error) {
    vtkWarningMacro(<< error.what() << " This update runs on the CPU instead.");
    runOn(nullptr);
  }
}

void vtkCudaAlgorithm::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Device: " << this->Device << "\n";
}
