#include "vtkCudaLinesRepresentation.h"

#include "LineActor.h"

#include <vtkMultiProcessController.h>
#include <vtkObjectFactory.h>
#include <vtkPVGeometryFilter.h>
#include <vtkPVView.h>
#include <vtkPolyData.h>

#include <algorithm>

vtkStandardNewMacro(vtkCudaLinesRepresentation);

vtkCudaLinesRepresentation::vtkCudaLinesRepresentation() {
  this->Actor->Delete();
  this->Actor = cudaflow::LineActor::New();
  this->SuppressLOD = true;
  this->vtkGeometryRepresentation::SetupDefaults();
}

cudaflow::LineStyle& vtkCudaLinesRepresentation::Style() {
  return static_cast<cudaflow::LineActor*>(this->Actor)->Style;
}

void vtkCudaLinesRepresentation::SetHaloWidth(double pixels) {
  this->Style().HaloWidth = std::max(0.0, pixels);
}

void vtkCudaLinesRepresentation::SetRasterizer(int choice) {
  this->Style().DrawnBy = static_cast<cudaflow::Rasterizer>(std::clamp(choice, 0, 3));
  this->MarkModified();
}

int vtkCudaLinesRepresentation::RequestData(vtkInformation* request, vtkInformationVector** inputs,
                                            vtkInformationVector* outputs) {
  // Selections need the original ids only where cells get other ones.
  vtkPolyData* input =
      this->GetNumberOfInputConnections(0) > 0 ? vtkPolyData::GetData(inputs[0]) : nullptr;
  const bool keepsIds =
      input != nullptr && input->GetCellGhostArray() == nullptr &&
      vtkMultiProcessController::GetGlobalController()->GetNumberOfProcesses() == 1;
  vtkPVGeometryFilter::SafeDownCast(this->GeometryFilter)->SetPassThroughPointIds(keepsIds ? 0 : 1);

  return this->Superclass::RequestData(request, inputs, outputs);
}

int vtkCudaLinesRepresentation::ProcessViewRequest(vtkInformationRequestKey* request,
                                                   vtkInformation* input, vtkInformation* output) {
  // The base class would go through the cells for their bounds, while our points know theirs.
  if (request == vtkPVView::REQUEST_UPDATE() &&
      // NOLINTNEXTLINE(bugprone-parent-virtual-call): this only updates the data
      this->vtkPVDataRepresentation::ProcessViewRequest(request, input, output) != 0) {
    if (vtkPolyData* lines = cudaflow::OnlyLinesIn(this->GetRenderedDataObject(0))) {
      lines->GetBounds(this->VisibleDataBounds);
      this->VisibleDataBoundsTime.Modified();
    }
  }
  return this->Superclass::ProcessViewRequest(request, input, output);
}
