/**
 * @class   vtkCudaSeedSource
 * @brief   base of the filters that place seeds in an image or a rectilinear grid
 *
 * The output has points and no cells. With no input it is empty. Under MPI, rank 0 gets all of it.
 */

#pragma once

#include "vtkCudaFlowFiltersModule.h" // for the export macro

#include <vtkPolyDataAlgorithm.h>

namespace cudaflow {
class Context;
struct Grid;
struct HostArray;
namespace bridge {
class PartitionedDataset;
}
} // namespace cudaflow

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaSeedSource : public vtkPolyDataAlgorithm {
public:
  vtkTypeMacro(vtkCudaSeedSource, vtkPolyDataAlgorithm);

  int ModifyRequest(vtkInformation* request, int when) override;

protected:
  vtkCudaSeedSource() = default;
  ~vtkCudaSeedSource() override = default;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputs,
                          vtkInformationVector* outputs) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputs,
                  vtkInformationVector* outputs) override;

#ifndef __VTK_WRAP__
  /// Throws cudaflow::Error if the settings give no seeds.
  virtual cudaflow::HostArray Place(cudaflow::Context& context,
                                    const cudaflow::bridge::PartitionedDataset& input,
                                    const cudaflow::Grid& grid) = 0;
#endif

private:
  vtkCudaSeedSource(const vtkCudaSeedSource&) = delete;
  void operator=(const vtkCudaSeedSource&) = delete;
};
