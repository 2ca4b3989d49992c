/**
 * @class   vtkCudaProjectingFilter
 * @brief   base of the filters that project their input's vectors
 *
 * The output is the input with more arrays.
 */

#pragma once

#include "vtkCudaGridFilter.h"

namespace cudaflow {
struct Convergence;
struct ProjectionJob;
namespace bridge {
class GridOutput;
}
} // namespace cudaflow

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaProjectingFilter : public vtkCudaGridFilter {
public:
  vtkTypeMacro(vtkCudaProjectingFilter, vtkCudaGridFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum OutsideMaskModes { MISSING = 0, SOLID = 1 };

  ///@{
  /// What lies outside the mask. MISSING (the default) constrains nothing and comes out as NaN.
  /// SOLID lets nothing through and comes out as 0.
  vtkSetClampMacro(OutsideMask, int, MISSING, SOLID);
  vtkGetMacro(OutsideMask, int);
  ///@}

  ///@{
  /// The solver stops when this share of the divergence is left; 1e-6 by default.
  vtkSetMacro(Tolerance, double);
  vtkGetMacro(Tolerance, double);
  vtkSetMacro(MaximumIterations, int);
  vtkGetMacro(MaximumIterations, int);
  ///@}

  ///@{
  /// Whether the result is double even if the input is float. Rounding to float leaves a
  /// divergence of about 3e-8 times the speed over the spacing.
  vtkSetMacro(DoubleOutput, bool);
  vtkGetMacro(DoubleOutput, bool);
  vtkBooleanMacro(DoubleOutput, bool);
  ///@}

protected:
  vtkCudaProjectingFilter() = default;
  ~vtkCudaProjectingFilter() override = default;

  int RequestDataObject(vtkInformation* request, vtkInformationVector** inputs,
                        vtkInformationVector* outputs) override;

#ifndef __VTK_WRAP__
  /// Calls Solve for each of the input's grids.
  void Execute(vtkInformationVector** inputs, vtkInformation* outInfo) override;
  virtual void Solve(const cudaflow::ProjectionJob& job,
                     const cudaflow::bridge::GridOutput& output) = 0;

  /// Reports the solver's figures, and adds them to the output. Returns false after a warning.
  bool ReportSolve(const cudaflow::ProjectionJob& job, const cudaflow::Convergence& solve,
                   vtkIdType fluidNodes, const cudaflow::bridge::GridOutput& output);
#endif

private:
  vtkCudaProjectingFilter(const vtkCudaProjectingFilter&) = delete;
  void operator=(const vtkCudaProjectingFilter&) = delete;

  int OutsideMask = MISSING;
  double Tolerance = 1e-6;
  int MaximumIterations = 500;
  bool DoubleOutput = false;
};
