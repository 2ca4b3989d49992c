/**
 * @class   vtkCudaResampleToImage
 * @brief   sample a grid on an axis-aligned image, as vtkResampleToImage does
 */

#pragma once

#include "vtkCudaResampler.h"

class vtkImageData;

namespace cudaflow {
struct Lattice;
}

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaResampleToImage : public vtkCudaResampler {
public:
  static vtkCudaResampleToImage* New();
  vtkTypeMacro(vtkCudaResampleToImage, vtkCudaResampler);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  vtkImageData* GetOutput();

  ///@{
  /// Whether to sample the input's bounds (the default), shrunk by a millionth, or SamplingBounds.
  vtkSetMacro(UseInputBounds, bool);
  vtkGetMacro(UseInputBounds, bool);
  vtkBooleanMacro(UseInputBounds, bool);
  vtkSetVector6Macro(SamplingBounds, double);
  vtkGetVector6Macro(SamplingBounds, double);
  ///@}

  ///@{
  /// The number of points along each axis.
  vtkSetVector3Macro(SamplingDimensions, int);
  vtkGetVector3Macro(SamplingDimensions, int);
  ///@}

  ///@{
  /// Whether points lie SamplingSpacing apart, from the low corner on, as many as fit in the
  /// bounds. SamplingDimensions is then ignored. Off by default.
  vtkSetMacro(UseSamplingSpacing, bool);
  vtkGetMacro(UseSamplingSpacing, bool);
  vtkBooleanMacro(UseSamplingSpacing, bool);
  vtkSetVector3Macro(SamplingSpacing, double);
  vtkGetVector3Macro(SamplingSpacing, double);
  ///@}

protected:
  vtkCudaResampleToImage() = default;
  ~vtkCudaResampleToImage() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputs,
                         vtkInformationVector* outputs) override;
  void Execute(vtkInformationVector** inputs, vtkInformation* outInfo) override;

private:
  vtkCudaResampleToImage(const vtkCudaResampleToImage&) = delete;
  void operator=(const vtkCudaResampleToImage&) = delete;

#ifndef __VTK_WRAP__
  /// The output's points. `input` is read only with UseInputBounds. Throws for bad settings.
  cudaflow::Lattice LatticeFor(const cudaflow::bridge::Grids& input) const;
#endif

  bool UseInputBounds = true;
  double SamplingBounds[6] = {0, 1, 0, 1, 0, 1};
  int SamplingDimensions[3] = {100, 100, 100};
  bool UseSamplingSpacing = false;
  double SamplingSpacing[3] = {1, 1, 1};
};
