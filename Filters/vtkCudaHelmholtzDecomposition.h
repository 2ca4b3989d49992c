/**
 * @class   vtkCudaHelmholtzDecomposition
 * @brief   split a vector field into curl-free, divergence-free and harmonic parts
 *
 * The output is the input with CurlFree, DivergenceFree, Harmonic and Potential. Its field data has
 * the three parts' shares of the energy, as CudaFlowEnergyShares. docs/helmholtz.md has the method.
 */

#pragma once

#include "vtkCudaProjectingFilter.h"

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaHelmholtzDecomposition : public vtkCudaProjectingFilter {
public:
  static vtkCudaHelmholtzDecomposition* New();
  vtkTypeMacro(vtkCudaHelmholtzDecomposition, vtkCudaProjectingFilter);

protected:
  vtkCudaHelmholtzDecomposition() = default;
  ~vtkCudaHelmholtzDecomposition() override = default;

#ifndef __VTK_WRAP__
  void Solve(const cudaflow::ProjectionJob& job,
             const cudaflow::bridge::GridOutput& output) override;
#endif

private:
  vtkCudaHelmholtzDecomposition(const vtkCudaHelmholtzDecomposition&) = delete;
  void operator=(const vtkCudaHelmholtzDecomposition&) = delete;
};
