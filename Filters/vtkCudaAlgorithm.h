/**
 * @class   vtkCudaAlgorithm
 * @brief   base of CudaFlow's filters and sources
 *
 * It picks the device, connects progress and abort, and turns exceptions into VTK errors. The
 * output's field data says what ran (CudaFlowDevice) and for how long (CudaFlowSeconds: upload,
 * kernels, download and assembly).
 *
 * When each rank of the global controller is asked for its own piece, a filter runs on all of them
 * together, and only rank 0 gives warnings and errors.
 */

#pragma once

#include "vtkCudaFlowFiltersModule.h" // for the export macro

#include <vtkDataObjectAlgorithm.h>

#include <functional> // for std::function
#include <memory>     // for std::unique_ptr
#include <string>     // for std::string

namespace cudaflow {
class Context;
class Communicator;
struct CostEstimate;
namespace bridge {
class ArrayImporter;
class ArrayMonitor;
} // namespace bridge
} // namespace cudaflow

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaAlgorithm : public vtkDataObjectAlgorithm {
public:
  vtkTypeMacro(vtkCudaAlgorithm, vtkDataObjectAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Devices { DEVICE_AUTO = 0, DEVICE_GPU = 1, DEVICE_CPU = 2 };

  ///@{
  /// Auto (the default) takes the faster side, and finishes on the CPU if the GPU fails.
  /// With GPU, a GPU that is missing or fails is an error.
  vtkSetClampMacro(Device, int, DEVICE_AUTO, DEVICE_CPU);
  vtkGetMacro(Device, int);
  ///@}

  /// The last update in words, for people: lines of a label, a tab and a text. The wording may
  /// change, so programs should read the output's field data.
  const char* GetLastRun();

  int ModifyRequest(vtkInformation* request, int when) override;

protected:
  vtkCudaAlgorithm();
  ~vtkCudaAlgorithm() override;

  int RequestData(vtkInformation* request, vtkInformationVector** inputs,
                  vtkInformationVector* outputs) override;

#ifndef __VTK_WRAP__
  /// Fills the output, or throws cudaflow::Error. It is called again if the Monitor finds it
  /// misled.
  virtual void Execute(vtkInformationVector** inputs, vtkInformation* outInfo) = 0;

  /// Drops what is kept from one frame of an animation to the next.
  virtual void Forget() {}

  /// Calls `work` on the chosen device, and again on the CPU if Auto's GPU fails on any rank. So
  /// `work` must leave the output alone until its last kernel has run. The cost is for all
  /// ranks.
  void RunOnDevice(const cudaflow::CostEstimate& cost,
                   const std::function<void(cudaflow::Context&)>& work);

  /// Adds a line to GetLastRun.
  void Report(const std::string& label, const std::string& text);
  void ReportOnce(const std::string& label, const std::string& text);

  /// Gives a VTK warning and reports it, unless `text` is empty.
  void Warn(const std::string& text);

  cudaflow::bridge::ArrayImporter& Importer();
  cudaflow::bridge::ArrayMonitor& Monitor();
  /// The ranks of the update under way.
  cudaflow::Communicator& Ranks();
#endif

private:
  vtkCudaAlgorithm(const vtkCudaAlgorithm&) = delete;
  void operator=(const vtkCudaAlgorithm&) = delete;

#ifndef __VTK_WRAP__
  void ExecuteOnCheckedArrays(vtkInformationVector** inputs, vtkInformation* outInfo);

  /// Ends an update that has no output: with an error, or if `failure` is empty as aborted.
  void Abandon(const std::string& failure, bool speaks);
#endif

  int Device = DEVICE_AUTO;

  struct Internals;
  std::unique_ptr<Internals> Private;
};
