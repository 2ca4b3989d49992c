/**
 * @class   vtkCudaDivergenceFreeProjection
 * @brief   find the nearest field in which vtkGradientFilter sees no divergence
 *
 * The output is the input with one more array, which becomes the active vectors.
 * docs/projection.md has the method.
 */

#pragma once

#include "vtkCudaProjectingFilter.h"

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaDivergenceFreeProjection : public vtkCudaProjectingFilter {
public:
  static vtkCudaDivergenceFreeProjection* New();
  vtkTypeMacro(vtkCudaDivergenceFreeProjection, vtkCudaProjectingFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The name of the result; "DivergenceFree" by default.
  vtkSetMacro(ResultArrayName, std::string);
  vtkGetMacro(ResultArrayName, std::string);
  ///@}

protected:
  vtkCudaDivergenceFreeProjection() = default;
  ~vtkCudaDivergenceFreeProjection() override = default;

#ifndef __VTK_WRAP__
  void Solve(const cudaflow::ProjectionJob& job,
             const cudaflow::bridge::GridOutput& output) override;
#endif

private:
  vtkCudaDivergenceFreeProjection(const vtkCudaDivergenceFreeProjection&) = delete;
  void operator=(const vtkCudaDivergenceFreeProjection&) = delete;

  std::string ResultArrayName = "DivergenceFree";
};
