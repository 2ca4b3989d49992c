/**
 * @class   vtkCudaRandomSeeds
 * @brief   scatter seeds evenly through a grid, or through the part that a mask marks
 *
 * SetInputArrayToProcess with index 0 names the optional mask. A mask on points marks the cells
 * whose corners are all above MaskThreshold.
 */

#pragma once

#include "vtkCudaSeedSource.h"

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaRandomSeeds : public vtkCudaSeedSource {
public:
  static vtkCudaRandomSeeds* New();
  vtkTypeMacro(vtkCudaRandomSeeds, vtkCudaSeedSource);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// 1000 by default. Raising it keeps the seeds that there were.
  vtkSetMacro(NumberOfPoints, vtkIdType);
  vtkGetMacro(NumberOfPoints, vtkIdType);
  ///@}

  ///@{
  /// The same number gives the same seeds.
  vtkSetMacro(RandomSeed, int);
  vtkGetMacro(RandomSeed, int);
  ///@}

  ///@{
  /// 0.5 by default.
  vtkSetMacro(MaskThreshold, double);
  vtkGetMacro(MaskThreshold, double);
  ///@}

  ///@{
  /// Whether seeds go where the mask is at most MaskThreshold instead; off by default.
  vtkSetMacro(InvertMask, bool);
  vtkGetMacro(InvertMask, bool);
  vtkBooleanMacro(InvertMask, bool);
  ///@}

protected:
  vtkCudaRandomSeeds() = default;
  ~vtkCudaRandomSeeds() override = default;

#ifndef __VTK_WRAP__
  cudaflow::HostArray Place(cudaflow::Context& context,
                            const cudaflow::bridge::PartitionedDataset& input,
                            const cudaflow::Grid& grid) override;
#endif

private:
  vtkCudaRandomSeeds(const vtkCudaRandomSeeds&) = delete;
  void operator=(const vtkCudaRandomSeeds&) = delete;

  vtkIdType NumberOfPoints = 1000;
  int RandomSeed = 0;
  double MaskThreshold = 0.5;
  bool InvertMask = false;
};
