#include "vtkCudaAlgorithm.h"

#include "Bridge/Failure.h"
#include "Bridge/Geometry.h"
#include "Bridge/Ranks.h"
#include "Bridge/Selection.h"
#include "Bridge/TimeSteps.h"
#include "Filter.h"
#include "Runtime/Placement.h"

#include <vtkDemandDrivenPipeline.h>
#include <vtkFieldData.h>
#include <vtkNew.h>

using namespace cudaflow;

struct vtkCudaAlgorithm::Internals {
  std::unique_ptr<Filter> Implementation;
  int RequiredInputs = 0;
  std::string OutputType;
  int LikeInput = 0;
  InputCache Cache;
  std::string LastRun;
};

vtkCudaAlgorithm::vtkCudaAlgorithm() : Private(std::make_unique<Internals>()) {}

vtkCudaAlgorithm::~vtkCudaAlgorithm() = default;

void vtkCudaAlgorithm::Implement(std::unique_ptr<Filter> filter, int inputs, int requiredInputs,
                                 const char* outputType, int like) {
  this->Private->Implementation = std::move(filter);
  this->Private->RequiredInputs = requiredInputs;
  this->Private->OutputType = outputType;
  this->Private->LikeInput = like;
  this->SetNumberOfInputPorts(inputs);
}

int vtkCudaAlgorithm::FillInputPortInformation(int port, vtkInformation* info) {
  // Taking any type lets us give our own message, and stops VTK from running us on each block.
  info->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  info->Set(INPUT_IS_OPTIONAL(), port < this->Private->RequiredInputs ? 0 : 1);
  return 1;
}

int vtkCudaAlgorithm::FillOutputPortInformation(int /*port*/, vtkInformation* info) {
  const std::string& type = this->Private->OutputType;
  info->Set(vtkDataObject::DATA_TYPE_NAME(), type.empty() ? "vtkDataObject" : type.c_str());
  return 1;
}

int vtkCudaAlgorithm::RequestDataObject(vtkInformation* /*request*/, vtkInformationVector** inputs,
                                        vtkInformationVector* outputs) {
  if (!this->Private->OutputType.empty()) {
    return 1;
  }
  vtkDataObject* input = vtkDataObject::GetData(inputs[this->Private->LikeInput]);
  vtkDataObject* output = vtkDataObject::GetData(outputs);
  if (input == nullptr) {
    return 0;
  }
  if (output == nullptr || output->GetDataObjectType() != input->GetDataObjectType()) {
    outputs->GetInformationObject(0)->Set(vtkDataObject::DATA_OBJECT(),
                                          vtk::TakeSmartPointer(input->NewInstance()));
  }
  return 1;
}

int vtkCudaAlgorithm::RequestInformation(vtkInformation* /*request*/, vtkInformationVector** inputs,
                                         vtkInformationVector* outputs) {
  this->Private->Implementation->Forget();
  this->Private->Implementation->RequestInformation(
      {this, inputs, outputs->GetInformationObject(0)});
  return 1;
}

int vtkCudaAlgorithm::RequestUpdateExtent(vtkInformation* /*request*/,
                                          vtkInformationVector** inputs,
                                          vtkInformationVector* outputs) {
  for (int port = 0; port < this->GetNumberOfInputPorts(); ++port) {
    bridge::RequestWholeGrid(inputs[port]->GetInformationObject(0));
  }
  this->Private->Implementation->RequestUpdateExtent(
      {this, inputs, outputs->GetInformationObject(0)});
  return 1;
}

int vtkCudaAlgorithm::ModifyRequest(vtkInformation* request, int when) {
  if (request->Has(vtkDemandDrivenPipeline::REQUEST_INFORMATION()) != 0) {
    bridge::GuardChoices(this);
  }
  if (when != vtkExecutive::BeforeForward || this->GetNumberOfInputPorts() == 0) {
    return 1;
  }
  if (request->Has(vtkDemandDrivenPipeline::REQUEST_DATA_OBJECT()) != 0 &&
      this->Private->RequiredInputs > 0 && this->GetNumberOfInputConnections(0) == 0) {
    vtkErrorMacro("There is no input. Select a source first, or name one as the input.");
  }
  if (request->Has(vtkDemandDrivenPipeline::REQUEST_DATA()) == 0) {
    return 1;
  }
  const std::unique_ptr<CommunicatorBackend> backend =
      bridge::BackendFor(this->GetOutputInformation(0));
  if (!backend) {
    return 1;
  }
  Communicator comm(backend.get());
  bool updated = false;
  const std::string failure = bridge::FailureOf([&] {
    bridge::UpdateInputsCollectively(this, request, comm);
    updated = true;
  });
  if (!updated) {
    this->Abandon(failure, comm.Rank() == 0);
  }
  return updated ? 1 : 0;
}

void vtkCudaAlgorithm::Abandon(const std::string& failure, bool speaks) {
  vtkInformation* outInfo = this->GetOutputInformation(0);
  vtkDataObject::GetData(outInfo)->Initialize();
  bridge::ForgetRequestedExtents(outInfo);

  if (failure.empty()) {
    this->Private->LastRun = ReportLine("Aborted", "There is no output.");
    return;
  }
  this->Private->LastRun = ReportLine("Error", failure);
  if (speaks) {
    vtkErrorMacro(<< failure);
  }
}

bool vtkCudaAlgorithm::Execute(cudaflow::Update& update, bool checksArraysFirst) {
  std::vector<std::optional<double>> times(this->GetNumberOfInputPorts());
  for (int port = 0; port < this->GetNumberOfInputPorts(); ++port) {
    times[port] = bridge::RequestedTime(update.Input(port));
  }
  update.Reported.clear();
  update.Warnings.clear();
  update.Blocks.PiecesCopied = 0;
  update.Monitor.BeginUpdate(checksArraysFirst);
  std::exception_ptr failure;
  try {
    update.Ranks.RunCollectively([&] { this->Private->Implementation->Execute(update); });
  } catch (const std::exception&) {
    failure = std::current_exception();
    update.Ranks.ClearError();
  }
  for (int port = 0; port < this->GetNumberOfInputPorts(); ++port) {
    bridge::RestoreTime(update.Input(port), times[port]);
  }
  if (update.Importer.HasCopies()) {
    update.Monitor.ExpectCopies();
  }
  const bool wasMisled = update.Ranks.Any(update.Monitor.EndUpdate());
  update.Importer.EndUpdate();
  if (wasMisled) {
    this->Private->Implementation->Forget();
  } else if (failure) {
    std::rethrow_exception(failure);
  }
  return !wasMisled;
}

int vtkCudaAlgorithm::RequestData(vtkInformation* /*request*/, vtkInformationVector** inputs,
                                  vtkInformationVector* outputs) {
  const ProfilerRange range(this->GetClassName());
  vtkInformation* outInfo = outputs->GetInformationObject(0);
  const std::unique_ptr<CommunicatorBackend> backend = bridge::BackendFor(outInfo);
  Communicator comm(backend.get());
  cudaflow::Update update({this, inputs, outInfo}, comm, this->Private->Cache,
                          static_cast<cudaflow::Device>(this->Device));
  const bool isSource = this->GetNumberOfInputPorts() == 0; // which needs no other piece

  bool finished = false;
  const std::string failure = bridge::FailureOf(
      [&] {
        if (!isSource && bridge::IsSplit(outInfo) && !backend) {
          throw Error(
              "The update is split into pieces that are not one for each MPI rank, as when it "
              "is streamed. CudaFlow needs all pieces at once: ask for one, or one on each rank.");
        }
        comm.RunCollectively([&] {
          FindPlacement(comm);
          const vtkNew<vtkFieldData> passed;
          passed->ShallowCopy(update.OutputData()->GetFieldData());
          if (!this->Execute(update, false)) {
            update.OutputData()->Initialize();
            update.OutputData()->GetFieldData()->ShallowCopy(passed);
            this->Execute(update, true);
          }
          // A request that one rank had not seen would leave only that one to run again.
          if (this->CheckAbort()) {
            throw Aborted();
          }
        });
        finished = true;
      },
      &this->ErrorCode);
  for (const std::string& warning : update.Warnings) {
    if (comm.Rank() == 0) {
      vtkWarningMacro(<< warning);
    }
  }
  if (finished) {
    if (!comm.IsSerial() && !isSource) { // a source makes only the extent that is asked for
      bridge::MarkAsWhole(outInfo);
    }
    this->Private->LastRun = update.Finish();
    return 1;
  }

  this->Abandon(failure, comm.Rank() == 0);
  if (failure.empty() && !comm.IsSerial()) {
    this->SetAbortOutput(true); // or only the rank that was told would run again
  }
  // Seeds that fail must come out empty, or the tracer would keep the lines of the last ones.
  const bool areSeeds = !isSource && this->Private->RequiredInputs == 0;
  if (failure.empty() || areSeeds) {
    return 1;
  }
  if (comm.Rank() > 0) {
    bridge::SilenceNextError(this->GetExecutive()); // its remark that we have failed
  }
  return 0;
}

const char* vtkCudaAlgorithm::GetLastRun() {
  return this->Private->LastRun.c_str();
}

void vtkCudaAlgorithm::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  PrintProperty(os, indent, "Device", this->Device);
}
