#include "vtkCudaFlowRepresentation.h"

#include "FlowLines.h"
#include "LineActor.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPVTrivialProducer.h>
#include <vtkPVView.h>
#include <vtkPolyData.h>
#include <vtkTimerLog.h>

#include <algorithm>
#include <string_view>

vtkStandardNewMacro(vtkCudaFlowRepresentation);

vtkCudaFlowRepresentation::vtkCudaFlowRepresentation() {
  this->Actor->ForceTranslucentOn();
  this->Lines->SetOutput(vtkNew<vtkPolyData>());
  this->RequestGhostCellsIfNeeded = false;
}

vtkCudaFlowRepresentation::~vtkCudaFlowRepresentation() = default;

void vtkCudaFlowRepresentation::SetVectors(int /*index*/, int /*port*/, int /*connection*/,
                                           int association, const char* name) {
  this->Vectors = name != nullptr && std::string_view(name) != "Automatic" ? name : "";
  this->Association = association;
  this->MarkModified();
}

void vtkCudaFlowRepresentation::SetNumberOfParticles(int count) {
  this->NumberOfParticles = count;
  this->MarkModified();
}

void vtkCudaFlowRepresentation::SetTrailLength(double share) {
  this->Style().Trail = std::max(0.01, share);
}

vtkAlgorithmOutput* vtkCudaFlowRepresentation::GetInternalOutputPort(int /*port*/,
                                                                     int /*connection*/) {
  return this->Lines->GetOutputPort();
}

int vtkCudaFlowRepresentation::RequestData(vtkInformation* request, vtkInformationVector** inputs,
                                           vtkInformationVector* outputs) {
  // From the real input, as the tracer looks upstream for a file's units and fill values.
  if (this->GetNumberOfInputConnections(0) > 0) {
    this->Lines->SetOutput(cudaflow::TraceFlowLines(
        {this->GetInputConnection(0, 0), inputs[0]->GetInformationObject(0), this->Vectors,
         this->Association, this->NumberOfParticles}));
  }
  return this->Superclass::RequestData(request, inputs, outputs);
}

int vtkCudaFlowRepresentation::ProcessViewRequest(vtkInformationRequestKey* request,
                                                  vtkInformation* input, vtkInformation* output) {
  if (request == vtkPVView::REQUEST_RENDER()) { // once, though depth peeling draws several times
    this->Style().Clock = this->Phase + this->Speed * vtkTimerLog::GetUniversalTime() / 4;
  }
  return this->Superclass::ProcessViewRequest(request, input, output);
}
