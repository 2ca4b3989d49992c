/**
 * @class   vtkCudaLinesRepresentation
 * @brief   show many polylines quickly, lit and with depth halos
 *
 * Other cells look as they do in the Surface representation.
 */

#pragma once

#include "vtkCudaFlowRepresentationsModule.h" // for the export macro

#include <vtkGeometryRepresentation.h>

namespace cudaflow {
struct LineStyle;
}

class VTKCUDAFLOWREPRESENTATIONS_EXPORT vtkCudaLinesRepresentation
    : public vtkGeometryRepresentation {
public:
  static vtkCudaLinesRepresentation* New();
  vtkTypeMacro(vtkCudaLinesRepresentation, vtkGeometryRepresentation);

  /// In pixels, on each side of a line.
  void SetHaloWidth(double pixels);

  /// 0 for Auto, 1 for CUDA, 2 for the CPU and 3 for OpenGL.
  void SetRasterizer(int choice);

  /// There is never a coarser copy, which takes longer to make than the lines take to draw.
  void SetSuppressLOD(bool /*suppress*/) override {}

  int ProcessViewRequest(vtkInformationRequestKey* request, vtkInformation* input,
                         vtkInformation* output) override;

protected:
  vtkCudaLinesRepresentation();
  ~vtkCudaLinesRepresentation() override = default;

  int RequestData(vtkInformation* request, vtkInformationVector** inputs,
                  vtkInformationVector* outputs) override;

  cudaflow::LineStyle& Style();

private:
  vtkCudaLinesRepresentation(const vtkCudaLinesRepresentation&) = delete;
  void operator=(const vtkCudaLinesRepresentation&) = delete;
};
