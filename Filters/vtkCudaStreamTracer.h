/**
 * @class   vtkCudaStreamTracer
 * @brief   trace streamlines through a grid, as vtkStreamTracer does
 *
 * The input is the grid and the source gives the seeds: the points of any data set.
 * docs/differences.md lists where the results differ from vtkStreamTracer's on purpose.
 */

#pragma once

#include "vtkCudaSamplingFilter.h"

class vtkPolyData;

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaStreamTracer : public vtkCudaSamplingFilter {
public:
  static vtkCudaStreamTracer* New();
  vtkTypeMacro(vtkCudaStreamTracer, vtkCudaSamplingFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Directions { FORWARD = 0, BACKWARD = 1, BOTH = 2 };
  enum Integrators { RUNGE_KUTTA2 = 0, RUNGE_KUTTA4 = 1, RUNGE_KUTTA45 = 2 };
  enum Units {
    LENGTH_UNIT = 1,
    CELL_LENGTH_UNIT = 2,
    TIME_UNIT = 3,
    CELL_LENGTH_ALONG_FLOW_UNIT = 4
  };
  enum Precisions { DOUBLE_PRECISION = 0, SINGLE_PRECISION = 1 };

  void SetSourceConnection(vtkAlgorithmOutput* seeds);
  /// As SetSourceConnection, to the first output of `seeds`.
  void SetSeedSource(vtkAlgorithm* seeds);
  void SetSourceData(vtkDataObject* seeds);
  vtkPolyData* GetOutput();

  ///@{
  /// BOTH by default.
  vtkSetClampMacro(IntegrationDirection, int, FORWARD, BOTH);
  vtkGetMacro(IntegrationDirection, int);
  ///@}

  ///@{
  /// RUNGE_KUTTA45 by default.
  vtkSetClampMacro(IntegratorType, int, RUNGE_KUTTA2, RUNGE_KUTTA45);
  vtkGetMacro(IntegratorType, int);
  ///@}

  ///@{
  /// The unit of the three step sizes. The default, CELL_LENGTH_ALONG_FLOW_UNIT, is the cell's
  /// diagonal on cubic cells, and on stretched ones follows the side that the flow crosses.
  vtkSetClampMacro(IntegrationStepUnit, int, LENGTH_UNIT, CELL_LENGTH_ALONG_FLOW_UNIT);
  vtkGetMacro(IntegrationStepUnit, int);
  ///@}

  ///@{
  /// The step of RK2 and RK4, and the first step and the bounds of RK45.
  vtkSetMacro(InitialIntegrationStep, double);
  vtkGetMacro(InitialIntegrationStep, double);
  vtkSetMacro(MinimumIntegrationStep, double);
  vtkGetMacro(MinimumIntegrationStep, double);
  vtkSetMacro(MaximumIntegrationStep, double);
  vtkGetMacro(MaximumIntegrationStep, double);
  ///@}

  ///@{
  /// RK45's limit on the error of one step, as a distance. A negative value (the default) means a
  /// millionth of a cell, and 0 that the step is never adapted.
  vtkSetMacro(MaximumError, double);
  vtkGetMacro(MaximumError, double);
  ///@}

  ///@{
  /// As in vtkStreamTracer, N allows N + 1 steps in each direction.
  vtkSetMacro(MaximumNumberOfSteps, vtkIdType);
  vtkGetMacro(MaximumNumberOfSteps, vtkIdType);
  ///@}

  ///@{
  /// The greatest length of a line in each direction, in world units.
  vtkSetMacro(MaximumPropagation, double);
  vtkGetMacro(MaximumPropagation, double);
  ///@}

  ///@{
  /// Lines end where the speed is at most this; 0 by default.
  vtkSetMacro(TerminalSpeed, double);
  vtkGetMacro(TerminalSpeed, double);
  ///@}

  ///@{
  /// Whether to add Vorticity, AngularVelocity, Rotation and Normals; on by default.
  vtkSetMacro(ComputeVorticity, bool);
  vtkGetMacro(ComputeVorticity, bool);
  vtkBooleanMacro(ComputeVorticity, bool);
  ///@}

  ///@{
  /// Whether a line that leaves the data ends exactly on its boundary (the default), rather than
  /// at its last whole step.
  vtkSetMacro(EndOnBoundary, bool);
  vtkGetMacro(EndOnBoundary, bool);
  vtkBooleanMacro(EndOnBoundary, bool);
  ///@}

  ///@{
  /// Whether to output one vertex for each seed and direction, where its line ends, and no lines.
  vtkSetMacro(EndPointsOnly, bool);
  vtkGetMacro(EndPointsOnly, bool);
  vtkBooleanMacro(EndPointsOnly, bool);
  ///@}

  ///@{
  /// Whether a line that crosses a periodic boundary is cut there and goes on from the other side
  /// (the default), as one more polyline. Otherwise it runs on beyond the grid.
  vtkSetMacro(WrapPeriodicLines, bool);
  vtkGetMacro(WrapPeriodicLines, bool);
  vtkBooleanMacro(WrapPeriodicLines, bool);
  ///@}

  ///@{
  /// The arithmetic of the steps. SINGLE is far faster on desktop cards, and applies to float
  /// fields with LINEAR interpolation only.
  vtkSetClampMacro(Precision, int, DOUBLE_PRECISION, SINGLE_PRECISION);
  vtkGetMacro(Precision, int);
  ///@}

protected:
  vtkCudaStreamTracer();
  ~vtkCudaStreamTracer() override = default;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  void Execute(vtkInformationVector** inputs, vtkInformation* outInfo) override;

private:
  vtkCudaStreamTracer(const vtkCudaStreamTracer&) = delete;
  void operator=(const vtkCudaStreamTracer&) = delete;

  int IntegrationDirection = BOTH;
  int IntegratorType = RUNGE_KUTTA45;
  int IntegrationStepUnit = CELL_LENGTH_ALONG_FLOW_UNIT;
  double InitialIntegrationStep = 0.2;
  double MinimumIntegrationStep = 0.01;
  double MaximumIntegrationStep = 0.5;
  double MaximumError = -1;
  vtkIdType MaximumNumberOfSteps = 2000;
  double MaximumPropagation = 1;
  double TerminalSpeed = 0;
  bool ComputeVorticity = true;
  bool EndOnBoundary = true;
  bool EndPointsOnly = false;
  bool WrapPeriodicLines = true;
  int Precision = DOUBLE_PRECISION;
};
