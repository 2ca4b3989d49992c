/**
 * @class   vtkCudaResampler
 * @brief   base of the two resampling filters
 *
 * Every numeric array of the grid becomes a point array of the output: point arrays are
 * interpolated, and cell arrays give the value of the cell that holds the point.
 * vtkValidPointMask is 1 where there was data.
 */

#pragma once

#include "vtkCudaSamplingFilter.h"

#include <vector> // for std::vector

namespace cudaflow {
struct ResampleJob;
namespace bridge {
struct SampleCounts;
}
} // namespace cudaflow

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaResampler : public vtkCudaSamplingFilter {
public:
  vtkTypeMacro(vtkCudaResampler, vtkCudaSamplingFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The value of every array at a point that has no data; 0 by default.
  vtkSetMacro(FillValue, double);
  vtkGetMacro(FillValue, double);
  ///@}

  ///@{
  /// Whether to add the interpolant's derivatives of each point array, as <name>Gradient, in the
  /// layout of vtkGradientFilter.
  vtkSetMacro(ComputeGradient, bool);
  vtkGetMacro(ComputeGradient, bool);
  vtkBooleanMacro(ComputeGradient, bool);
  ///@}

  ///@{
  /// The arrays to sample. With none added, all are.
  void AddArray(const char* name);
  void ClearArrays();
  ///@}

protected:
  vtkCudaResampler() = default;
  ~vtkCudaResampler() override = default;

#ifndef __VTK_WRAP__
  struct Options {
    /// Negative: a thousandth of a cell's diagonal.
    double Tolerance = -1;
    bool Categorical = false;
    bool FillRealsWithNaN = false;
    bool Blank = false;
  };

  /// Samples `source` at the points that `output` already has. Returns how many had data. Of
  /// several grids, the finest that has data at a point gives it.
  vtkIdType Sample(const cudaflow::bridge::Grids& source, const Options& options,
                   vtkDataSet* output);

  /// Also warns if none had data.
  void ReportSamples(const cudaflow::bridge::Grids& source,
                     const cudaflow::bridge::SampleCounts& counts);
#endif

private:
  vtkCudaResampler(const vtkCudaResampler&) = delete;
  void operator=(const vtkCudaResampler&) = delete;

#ifndef __VTK_WRAP__
  cudaflow::bridge::SampledArrays ArraysOf(vtkDataSet* source, const Options& options);
  /// With no destination yet.
  cudaflow::ResampleJob JobFor(const cudaflow::bridge::PartitionedDataset& dataset,
                               const Options& options);
#endif

  double FillValue = 0;
  bool ComputeGradient = false;
  std::vector<std::string> Arrays;
};
