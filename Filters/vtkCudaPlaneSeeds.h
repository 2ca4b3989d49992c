/**
 * @class   vtkCudaPlaneSeeds
 * @brief   place a lattice of seeds where a plane cuts a grid
 *
 * A plane parallel to a flat grid is moved onto it. Any other cuts a flat grid in a line, which
 * gets the first Resolution.
 */

#pragma once

#include "vtkCudaSeedSource.h"

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaPlaneSeeds : public vtkCudaSeedSource {
public:
  static vtkCudaPlaneSeeds* New();
  vtkTypeMacro(vtkCudaPlaneSeeds, vtkCudaSeedSource);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// A point on the plane, and its normal.
  vtkSetVector3Macro(Origin, double);
  vtkGetVector3Macro(Origin, double);
  vtkSetVector3Macro(Normal, double);
  vtkGetVector3Macro(Normal, double);
  ///@}

  ///@{
  /// The seeds along each side of the rectangle round the cut. Those outside the grid are left out.
  vtkSetVector2Macro(Resolution, int);
  vtkGetVector2Macro(Resolution, int);
  ///@}

protected:
  vtkCudaPlaneSeeds() = default;
  ~vtkCudaPlaneSeeds() override = default;

#ifndef __VTK_WRAP__
  cudaflow::HostArray Place(cudaflow::Context& context,
                            const cudaflow::bridge::PartitionedDataset& input,
                            const cudaflow::Grid& grid) override;
#endif

private:
  vtkCudaPlaneSeeds(const vtkCudaPlaneSeeds&) = delete;
  void operator=(const vtkCudaPlaneSeeds&) = delete;

  double Origin[3] = {0, 0, 0};
  double Normal[3] = {0, 0, 1};
  int Resolution[2] = {32, 32};
};
