#include "vtkCudaFlowSettings.h"

#include "Base/Error.h"
#include "Runtime/DeviceChoice.h"
#include "Runtime/FaultInjection.h"
#include "Runtime/HostPool.h"
#include "Runtime/Settings.h"
#include "vtkCudaAlgorithm.h"

#include <vtkObjectFactory.h>

#include <atomic>

using namespace cudaflow;

namespace {

using Size = std::optional<std::size_t>;

std::atomic<int> DefaultDevice{vtkCudaAlgorithm::DEVICE_AUTO};

void SetSize(Size Settings::*size, int mebibytes) {
  Settings settings = GetSettings();
  settings.*size = mebibytes < 0 ? Size() : mebibytes * MiB;
  SetSettings(settings);
  ApplyMemoryLimits(Gpu::IfOpen(settings.GpuIndex));
}

int ToMebibytes(const Size& bytes) {
  return bytes ? static_cast<int>(*bytes / MiB) : -1;
}

} // namespace

vtkStandardNewMacro(vtkCudaFlowSettings);

void vtkCudaFlowSettings::SetDefaultDevice(int device) {
  DefaultDevice = Clamp<int>(device, vtkCudaAlgorithm::DEVICE_AUTO, vtkCudaAlgorithm::DEVICE_CPU);
}

int vtkCudaFlowSettings::GetDefaultDevice() {
  return DefaultDevice;
}

void vtkCudaFlowSettings::SetGpuIndex(int index) {
  Settings settings = GetSettings();
  settings.GpuIndex = index;
  SetSettings(settings);
}

int vtkCudaFlowSettings::GetGpuIndex() {
  return GetSettings().GpuIndex;
}

void vtkCudaFlowSettings::SetDeviceMemoryLimit(int mebibytes) {
  SetSize(&Settings::DeviceBytes, mebibytes);
}

int vtkCudaFlowSettings::GetDeviceMemoryLimit() {
  return ToMebibytes(GetSettings().DeviceBytes);
}

void vtkCudaFlowSettings::SetCacheSize(int mebibytes) {
  SetSize(&Settings::CacheBytes, mebibytes);
}

int vtkCudaFlowSettings::GetCacheSize() {
  return ToMebibytes(GetSettings().CacheBytes);
}

void vtkCudaFlowSettings::SetDevicePoolSize(int mebibytes) {
  SetSize(&Settings::DevicePoolBytes, mebibytes);
}

int vtkCudaFlowSettings::GetDevicePoolSize() {
  return ToMebibytes(GetSettings().DevicePoolBytes);
}

void vtkCudaFlowSettings::SetHostPoolSize(int mebibytes) {
  SetSize(&Settings::HostPoolBytes, mebibytes);
}

int vtkCudaFlowSettings::GetHostPoolSize() {
  return ToMebibytes(GetSettings().HostPoolBytes);
}

vtkTypeInt64 vtkCudaFlowSettings::GetDeviceBytesInUse() {
  const Gpu* gpu = Gpu::IfOpen(GetGpuIndex());
  return gpu != nullptr ? static_cast<vtkTypeInt64>(gpu->UsedBytes()) : 0;
}

vtkTypeInt64 vtkCudaFlowSettings::GetHostBytesInUse() {
  return static_cast<vtkTypeInt64>(host_pool::GetUsage().LentBytes);
}

vtkTypeInt64 vtkCudaFlowSettings::TakePeakDeviceBytes() {
  Gpu* gpu = Gpu::IfOpen(GetGpuIndex());
  return gpu != nullptr ? static_cast<vtkTypeInt64>(gpu->TakePeakBytes()) : 0;
}

std::string vtkCudaFlowSettings::CheckGpu() {
  try {
    Gpu::Open(GetGpuIndex());
    return {};
  } catch (const GpuError& error) {
    return error.what();
  }
}

void vtkCudaFlowSettings::InjectGpuFaults(int callsThatPass, int fault) {
  fault_injection::FailAfter(callsThatPass,
                             static_cast<fault_injection::Fault>(Clamp(fault, 0, 2)));
}

void vtkCudaFlowSettings::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "DefaultDevice: " << GetDefaultDevice() << "\n"
     << indent << "GpuIndex: " << GetGpuIndex() << "\n"
     << indent << "DeviceMemoryLimit: " << GetDeviceMemoryLimit() << "\n"
     << indent << "CacheSize: " << GetCacheSize() << "\n"
     << indent << "DevicePoolSize: " << GetDevicePoolSize() << "\n"
     << indent << "HostPoolSize: " << GetHostPoolSize() << "\n";
}
