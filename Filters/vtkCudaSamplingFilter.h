/**
 * @class   vtkCudaSamplingFilter
 * @brief   base of the filters that read a grid between its points
 *
 * Cells that are blanked, or that have a corner outside the mask, hold no data.
 */

#pragma once

#include "vtkCudaGridFilter.h"

namespace cudaflow {
struct Mesh;
struct FlowSlice;
namespace bridge {
class PartitionedDataset;
class SampledArrays;
} // namespace bridge
} // namespace cudaflow

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaSamplingFilter : public vtkCudaGridFilter {
public:
  vtkTypeMacro(vtkCudaSamplingFilter, vtkCudaGridFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Interpolations { LINEAR = 0, NEAREST = 1, LINEAR_TEXTURE_UNIT = 2, CUBIC = 3 };

  ///@{
  /// How point arrays are blended; LINEAR by default. Cell arrays are constant in each cell.
  vtkSetClampMacro(Interpolation, int, LINEAR, CUBIC);
  vtkGetMacro(Interpolation, int);
  ///@}

  ///@{
  /// Whether to interpolate in the logarithm of a coordinate; off by default.
  vtkSetMacro(LogarithmicX, bool);
  vtkGetMacro(LogarithmicX, bool);
  vtkBooleanMacro(LogarithmicX, bool);
  vtkSetMacro(LogarithmicY, bool);
  vtkGetMacro(LogarithmicY, bool);
  vtkBooleanMacro(LogarithmicY, bool);
  vtkSetMacro(LogarithmicZ, bool);
  vtkGetMacro(LogarithmicZ, bool);
  vtkBooleanMacro(LogarithmicZ, bool);
  ///@}

protected:
  vtkCudaSamplingFilter() = default;
  ~vtkCudaSamplingFilter() override = default;

  /// The grid is on the first input, and any second one has seeds.
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputs,
                          vtkInformationVector* outputs) override;

#ifndef __VTK_WRAP__
  /// The grid with its logarithmic axes, less what the mask leaves out, its hidden points, and the
  /// cells that have any of `cellBits` in vtkGhostType.
  cudaflow::Mesh DomainOf(vtkDataSet* data, cudaflow::Grid grid, unsigned char cellBits,
                          cudaflow::bridge::ArrayImporter& importer);

  /// The vectors on a grid. Unless `arrays` is null, the slice has the arrays that go along lines,
  /// in the input's order or by name, and it gets their list.
  cudaflow::FlowSlice FlowOn(const cudaflow::bridge::PartitionedDataset& grid,
                             cudaflow::bridge::ArrayImporter& importer,
                             cudaflow::bridge::SampledArrays* arrays, bool byName);
#endif

private:
  vtkCudaSamplingFilter(const vtkCudaSamplingFilter&) = delete;
  void operator=(const vtkCudaSamplingFilter&) = delete;

  int Interpolation = LINEAR;
  bool LogarithmicX = false;
  bool LogarithmicY = false;
  bool LogarithmicZ = false;
};
