/**
 * @class   vtkCudaAnalyticFlow
 * @brief   a divergence-free flow in closed form, on an image of any resolution
 *
 * The vectors are the point array "Velocity". docs/filters.md has the formulas.
 */

#pragma once

#include "vtkCudaAlgorithm.h"

class vtkImageData;

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaAnalyticFlow : public vtkCudaAlgorithm {
public:
  static vtkCudaAnalyticFlow* New();
  vtkTypeMacro(vtkCudaAnalyticFlow, vtkCudaAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Flows { ABC = 0, TORNADO = 1, HILLS_VORTEX = 2, DOUBLE_GYRE = 3 };

  vtkImageData* GetOutput();

  ///@{
  /// The number of points along each axis. The double gyre is flat, and ignores the third.
  vtkSetVector3Macro(Dimensions, int);
  vtkGetVector3Macro(Dimensions, int);
  ///@}

  ///@{
  /// ABC by default.
  vtkSetClampMacro(Flow, int, ABC, DOUBLE_GYRE);
  vtkGetMacro(Flow, int);
  ///@}

  ///@{
  /// Gaussian noise on each component, as a share of the flow's typical speed; 0 by default.
  /// The same seed gives the same noise.
  vtkSetMacro(Noise, double);
  vtkGetMacro(Noise, double);
  vtkSetMacro(NoiseSeed, int);
  vtkGetMacro(NoiseSeed, int);
  ///@}

  ///@{
  /// How many time steps the double gyre offers, from 0 to the end of its second period. It is
  /// exact at any time in between too.
  vtkSetMacro(NumberOfTimeSteps, int);
  vtkGetMacro(NumberOfTimeSteps, int);
  ///@}

  ///@{
  /// Whether the vectors are double rather than float.
  vtkSetMacro(DoubleOutput, bool);
  vtkGetMacro(DoubleOutput, bool);
  vtkBooleanMacro(DoubleOutput, bool);
  ///@}

protected:
  vtkCudaAnalyticFlow();
  ~vtkCudaAnalyticFlow() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputs,
                         vtkInformationVector* outputs) override;
  void Execute(vtkInformationVector** inputs, vtkInformation* outInfo) override;

private:
  vtkCudaAnalyticFlow(const vtkCudaAnalyticFlow&) = delete;
  void operator=(const vtkCudaAnalyticFlow&) = delete;

  int Dimensions[3] = {64, 64, 64};
  int Flow = ABC;
  double Noise = 0;
  int NoiseSeed = 0;
  int NumberOfTimeSteps = 41;
  bool DoubleOutput = false;
};
