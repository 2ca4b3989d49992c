#include "vtkCudaFlowRepresentation.h"

#include "FlowLines.h"
#include "LineActor.h"

#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkObjectFactory.h>
#include <vtkPVTrivialProducer.h>
#include <vtkPVView.h>
#include <vtkPolyData.h>
#include <vtkTimerLog.h>

#include <algorithm>
#include <array>
#include <string_view>

vtkStandardNewMacro(vtkCudaFlowRepresentation);

vtkCudaFlowRepresentation::vtkCudaFlowRepresentation() {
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
  this->Actor->ForceTranslucentOn(); // for the compositing, until a frame shows that it is not
  // From the real input, as the tracer looks upstream for a file's units and fill values.
  if (this->GetNumberOfInputConnections(0) > 0) {
    const auto lines = cudaflow::TraceFlowLines({this->GetInputConnection(0, 0),
                                                 inputs[0]->GetInformationObject(0), this->Vectors,
                                                 this->Association, this->NumberOfParticles});
    this->Lines->SetOutput(lines);
    const std::array own{
        lines->GetNumberOfLines(),
        vtkDataObject::GetData(inputs[0])->GetNumberOfElements(vtkDataObject::CELL)};
    std::array<vtkIdType, 2> all{};
    vtkMultiProcessController* ranks = vtkMultiProcessController::GetGlobalController();
    ranks->AllReduce(own.data(), all.data(), 2, vtkCommunicator::SUM_OP);
    this->HasLines = all[0] > 0;
    if (!this->HasLines && all[1] > 0 && ranks->GetLocalProcessId() == 0) {
      vtkWarningMacro(
          "Flow has no particles to show. Under Flow Vectors, choose an array of 2 or 3 components "
          "that is not 0. If there is one, GPU Stream Tracer will say why it cannot follow it.");
    }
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
