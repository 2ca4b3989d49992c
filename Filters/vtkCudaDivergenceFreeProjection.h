/**
 * @class   vtkCudaDivergenceFreeProjection
 * @brief   find the nearest field in which vtkGradientFilter sees no divergence
 *
 * The output is the input with one more array, which becomes the active vectors.
 * docs/projection.md has the method.
 */

#pragma once

#include "vtkCudaGridFilter.h"

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaDivergenceFreeProjection : public vtkCudaGridFilter {
public:
  static vtkCudaDivergenceFreeProjection* New();
  vtkTypeMacro(vtkCudaDivergenceFreeProjection, vtkCudaGridFilter);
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

  ///@{
  /// The name of the result; "DivergenceFree" by default.
  vtkSetMacro(ResultArrayName, std::string);
  vtkGetMacro(ResultArrayName, std::string);
  ///@}

protected:
  vtkCudaDivergenceFreeProjection() = default;
  ~vtkCudaDivergenceFreeProjection() override = default;

  int RequestDataObject(vtkInformation* request, vtkInformationVector** inputs,
                        vtkInformationVector* outputs) override;
  void Execute(vtkInformationVector** inputs, vtkInformation* outInfo) override;

private:
  vtkCudaDivergenceFreeProjection(const vtkCudaDivergenceFreeProjection&) = delete;
  void operator=(const vtkCudaDivergenceFreeProjection&) = delete;

  int OutsideMask = MISSING;
  double Tolerance = 1e-6;
  int MaximumIterations = 500;
  bool DoubleOutput = false;
  std::string ResultArrayName = "DivergenceFree";
};
