/**
 * @class   vtkCudaFlowSettings
 * @brief   CudaFlow's process-wide settings
 *
 * Every instance stands for the same settings. Sizes are in MiB; a negative size (the default)
 * follows the machine's memory.
 */

#pragma once

#include "vtkCudaFlowFiltersModule.h" // for the export macro

#include <vtkObject.h>

#include <string> // for std::string

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaFlowSettings : public vtkObject {
public:
  static vtkCudaFlowSettings* New();
  vtkTypeMacro(vtkCudaFlowSettings, vtkObject);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// Where filters whose Device is Auto run: one of vtkCudaAlgorithm::Devices. They still finish
  /// on the CPU if the GPU fails.
  static void SetDefaultDevice(int device);
  static int GetDefaultDevice();
  ///@}

  ///@{
  /// Which of the machine's GPUs to use. Further MPI ranks on a machine take the ones that follow.
  static void SetGpuIndex(int index);
  static int GetGpuIndex();
  ///@}

  ///@{
  /// The most GPU memory to use; by default all. The card then counts as this large.
  static void SetDeviceMemoryLimit(int mebibytes);
  static int GetDeviceMemoryLimit();
  ///@}

  ///@{
  /// GPU memory for input arrays that stay there between updates; by default a quarter of it.
  /// 0 turns the cache off.
  static void SetCacheSize(int mebibytes);
  static int GetCacheSize();
  ///@}

  ///@{
  /// Idle GPU memory kept for the next update; by default an eighth of it.
  static void SetDevicePoolSize(int mebibytes);
  static int GetDevicePoolSize();
  ///@}

  ///@{
  /// Idle host memory kept for the next update; by default a quarter of it.
  static void SetHostPoolSize(int mebibytes);
  static int GetHostPoolSize();
  ///@}

  ///@{
  /// The bytes that CudaFlow holds now, not counting idle pools: cached fields on the GPU, and
  /// large outputs on the host.
  static vtkTypeInt64 GetDeviceBytesInUse();
  static vtkTypeInt64 GetHostBytesInUse();
  ///@}

  /// The most GPU memory that has been in use since the last call, workspace included.
  static vtkTypeInt64 TakePeakDeviceBytes();

  /// Starts CUDA. Returns why the GPU cannot be used, or an empty string if it can.
  static std::string CheckGpu();

  /// For tests: lets this many calls into CUDA pass, and fails all later ones. `fault` is 1 for a
  /// lack of memory, 2 for any other failure, and 0 to end this.
  static void InjectGpuFaults(int callsThatPass, int fault);

protected:
  vtkCudaFlowSettings() = default;
  ~vtkCudaFlowSettings() override = default;

private:
  vtkCudaFlowSettings(const vtkCudaFlowSettings&) = delete;
  void operator=(const vtkCudaFlowSettings&) = delete;
};
