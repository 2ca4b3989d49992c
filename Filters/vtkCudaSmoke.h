/**
 * @class   vtkCudaSmoke
 * @brief   simulate incompressible, buoyant smoke
 *
 * The fluid fills the input's grid. It starts at rest, or from the vectors of the input's first
 * time step if any are chosen. The output is that step with Velocity, Temperature and Density.
 * docs/smoke.md has the method.
 */

#pragma once

#include "vtkCudaTransportFilter.h"

#include <limits> // for NaN

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaSmoke : public vtkCudaTransportFilter {
public:
  static vtkCudaSmoke* New();
  vtkTypeMacro(vtkCudaSmoke, vtkCudaTransportFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The frames run evenly from time 0 to EndTime; 101 frames to time 10 by default.
  vtkSetMacro(EndTime, double);
  vtkGetMacro(EndTime, double);
  vtkSetMacro(NumberOfTimeSteps, int);
  vtkGetMacro(NumberOfTimeSteps, int);
  ///@}

  ///@{
  /// The upward acceleration is Buoyancy * Temperature - Weight * Density. With NaN, the default,
  /// Buoyancy is a tenth of the input's longest side. Weight is 0 by default.
  vtkSetMacro(Buoyancy, double);
  vtkGetMacro(Buoyancy, double);
  vtkSetMacro(Weight, double);
  vtkGetMacro(Weight, double);
  ///@}

  ///@{
  /// With 0, the default, up is along the last of the grid's axes that is not flat.
  vtkSetVector3Macro(UpDirection, double);
  vtkGetVector3Macro(UpDirection, double);
  ///@}

  ///@{
  /// Temperature fades as exp(-Cooling t), as Density does with Decay; 0 by default.
  vtkSetMacro(Cooling, double);
  vtkGetMacro(Cooling, double);
  ///@}

  ///@{
  /// Kinematic, in length squared over time; 0 by default.
  vtkSetMacro(Viscosity, double);
  vtkGetMacro(Viscosity, double);
  ///@}

  ///@{
  /// Each step's projection stops when this share of its divergence is left; 1e-6 by default.
  vtkSetMacro(Tolerance, double);
  vtkGetMacro(Tolerance, double);
  vtkSetMacro(MaximumIterations, int);
  vtkGetMacro(MaximumIterations, int);
  ///@}

  ///@{
  /// Whether the output is double, as the state is, or float (the default).
  vtkSetMacro(DoubleOutput, bool);
  vtkGetMacro(DoubleOutput, bool);
  vtkBooleanMacro(DoubleOutput, bool);
  ///@}

protected:
  vtkCudaSmoke();
  ~vtkCudaSmoke() override;

  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputs,
                          vtkInformationVector* outputs) override;

#ifndef __VTK_WRAP__
  std::vector<double> FrameTimes(vtkInformation* input) override;
  cudaflow::CostEstimate Prepare(vtkInformation* input, const std::vector<double>& times) override;
  void Start(cudaflow::Context& context) override;
  void GoTo(cudaflow::Context& context, vtkInformation* input, double time) override;
  void Export(cudaflow::Context& context, vtkDataSet* input, vtkDataObject* output) override;
  void Forget() override;
#endif

private:
  vtkCudaSmoke(const vtkCudaSmoke&) = delete;
  void operator=(const vtkCudaSmoke&) = delete;

  double EndTime = 10;
  int NumberOfTimeSteps = 101;
  double Buoyancy = std::numeric_limits<double>::quiet_NaN();
  double Weight = 0;
  double UpDirection[3] = {0, 0, 0};
  double Cooling = 0;
  double Viscosity = 0;
  double Tolerance = 1e-6;
  int MaximumIterations = 500;
  bool DoubleOutput = false;

  struct State;
  std::unique_ptr<State> Kept;
};
