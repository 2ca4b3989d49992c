/**
 * @class   vtkCudaFTLE
 * @brief   compute the finite-time Lyapunov exponent of a steady or unsteady flow
 *
 * Particles start at the requested time from the points of a new image, which gets FTLE, FlowMap,
 * ReasonForTermination and vtkValidPointMask. FTLE is NaN where a particle did not last.
 */

#pragma once

#include "vtkCudaUnsteadyFilter.h"

class vtkImageData;

namespace cudaflow {
struct FtleJob;
}

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaFTLE : public vtkCudaUnsteadyFilter {
public:
  static vtkCudaFTLE* New();
  vtkTypeMacro(vtkCudaFTLE, vtkCudaUnsteadyFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkImageData* GetOutput();

  ///@{
  /// For how long particles are followed; 1 by default. A negative time goes backward.
  vtkSetMacro(IntegrationTime, double);
  vtkGetMacro(IntegrationTime, double);
  ///@}

  ///@{
  /// The points along each axis; 1 wherever the input is flat. An axis of one point lies in the
  /// middle of its bounds, and the deformation across it still counts.
  vtkSetVector3Macro(SamplingDimensions, int);
  vtkGetVector3Macro(SamplingDimensions, int);
  ///@}

  ///@{
  /// Whether to cover the input, along its own axes (the default), or the world box SamplingBounds.
  vtkSetMacro(UseInputBounds, bool);
  vtkGetMacro(UseInputBounds, bool);
  vtkBooleanMacro(UseInputBounds, bool);
  vtkSetVector6Macro(SamplingBounds, double);
  vtkGetVector6Macro(SamplingBounds, double);
  ///@}

protected:
  vtkCudaFTLE() = default;
  ~vtkCudaFTLE() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputs,
                         vtkInformationVector* outputs) override;
  void Execute(vtkInformationVector** inputs, vtkInformation* outInfo) override;

private:
  vtkCudaFTLE(const vtkCudaFTLE&) = delete;
  void operator=(const vtkCudaFTLE&) = delete;

#ifndef __VTK_WRAP__
  /// Sets the geometry of the output, which has its extent already, and the job's samples.
  void PlaceSamples(const cudaflow::Grid& grid, vtkImageData* output, cudaflow::FtleJob& job);
#endif

  double IntegrationTime = 1;
  int SamplingDimensions[3] = {100, 100, 100};
  bool UseInputBounds = true;
  double SamplingBounds[6] = {0, 1, 0, 1, 0, 1};
};
