/**
 * @class   vtkCudaAlgorithm
 * @brief   base of CudaFlow's filters and sources
 *
 * It passes the pipeline's requests to a filter, and turns exceptions into VTK errors. The
 * output's field data says what ran (CudaFlowDevice) and for how long (CudaFlowSeconds: upload,
 * kernels, download and assembly).
 *
 * When each rank of the global controller is asked for its own piece, a filter runs on all of them
 * together, and only rank 0 gives warnings and errors.
 */

#pragma once

#include "vtkCudaFlowFiltersModule.h" // for the export macro

#include <vtkDataObjectAlgorithm.h>

#include <memory> // for std::unique_ptr

namespace cudaflow {
class Filter;
class Update;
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

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestDataObject(vtkInformation* request, vtkInformationVector** inputs,
                        vtkInformationVector* outputs) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputs,
                         vtkInformationVector* outputs) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputs,
                          vtkInformationVector* outputs) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputs,
                  vtkInformationVector* outputs) override;

#ifndef __VTK_WRAP__
  /// For a subclass's constructor. With an empty `outputType`, the output is like the input on port
  /// `like`.
  void Implement(std::unique_ptr<cudaflow::Filter> filter, int inputs, int requiredInputs,
                 const char* outputType, int like);
#endif

private:
  vtkCudaAlgorithm(const vtkCudaAlgorithm&) = delete;
  void operator=(const vtkCudaAlgorithm&) = delete;

#ifndef __VTK_WRAP__
  /// Returns false if the ArrayMonitor finds that it was misled.
  bool Execute(cudaflow::Update& update, bool checksArraysFirst);

  /// Ends an update that has no output: with an error, or if `failure` is empty as aborted.
  void Abandon(const std::string& failure, bool speaks);
#endif

  int Device = DEVICE_AUTO;

  struct Internals;
  std::unique_ptr<Internals> Private;
};
