#include "PrivateFilter.h"

#include "Bridge/Failure.h"
#include "Bridge/Geometry.h"
#include "DescribeData.h"

#include <vtkCommand.h>
#include <vtkInformation.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudaflow::python {

PrivateFilter::PrivateFilter(vtkSmartPointer<vtkCudaAlgorithm> algorithm)
    : Filter(std::move(algorithm)), Sources(Filter->GetNumberOfInputPorts()) {
  Filter->AddObserver(vtkCommand::ErrorEvent, this, &PrivateFilter::OnMessage);
  Filter->AddObserver(vtkCommand::WarningEvent, this, &PrivateFilter::OnMessage);
  Filter->AddObserver(vtkCommand::ProgressEvent, this, &PrivateFilter::OnProgress);
  std::generate(Sources.begin(), Sources.end(), [] { return vtkSmartPointer<HostSource>::New(); });
}

void PrivateFilter::OnMessage(vtkObject* /*caller*/, unsigned long event, void* text) {
  std::string message = static_cast<const char*>(text);
  message.erase(0,
                message.find("): ", message.find('\n')) + 3); // the file, the line and the object
  message.erase(message.find_last_not_of('\n') + 1);
  if (event == vtkCommand::WarningEvent) {
    Outcome["warnings"].push_back(message);
  } else {
    Outcome["error"] = message;
    const unsigned long code = Filter->GetErrorCode();
    const char* otherwise = code == bridge::GpuFailure ? "RuntimeError" : "ValueError";
    Outcome["exception"] = code == bridge::OutOfMemory ? "MemoryError" : otherwise;
  }
}

void PrivateFilter::OnProgress() {
  const auto now = std::chrono::steady_clock::now();
  if (now - LastProgress < ProgressInterval) {
    return;
  }
  LastProgress = now;
  if ((*Python)({{"progress", Filter->GetProgress()}}) != true) {
    Filter->AbortExecute = 1;
  }
}

Json PrivateFilter::Run(const Ask& ask, const std::function<bool()>& pass) {
  Python = &ask;
  Outcome = {{"warnings", Json::array()}};
  Filter->AbortExecute = 0;
  const bool succeeded = pass();
  Outcome["succeeded"] = succeeded;
  Outcome["information"] = DescribeInformation(Filter->GetOutputInformation(0));
  return std::move(Outcome);
}

Json PrivateFilter::Inform(const Json& inputs, const Ask& ask) {
  for (int port = 0; port < Filter->GetNumberOfInputPorts(); ++port) {
    const Json& about = inputs.at(port);
    if (!about.is_null()) {
      Sources[port]->Announce(about, [this, port](const Json& time) {
        const Json data = (*Python)({{"port", port}, {"time", time}});
        return data.is_null() ? Json{{"aborted", true}} : data;
      });
    }
    Filter->SetInputConnection(port, about.is_null() ? nullptr : Sources[port]->GetOutputPort());
  }
  Filter->Modified();
  Json outcome = Run(ask, [&] { return Filter->GetExecutive()->UpdateInformation() != 0; });
  Release();
  return outcome;
}

Json PrivateFilter::Update(const Json& request, const Ask& ask) {
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  vtkInformation* output = Filter->GetOutputInformation(0);
  for (HostSource* source : Sources) {
    source->GetOutputInformation(0)->Remove(Pipeline::UPDATE_TIME_STEP());
  }
  output->Remove(Pipeline::UPDATE_TIME_STEP());
  if (const Json& time = request.at("time"); !time.is_null()) {
    output->Set(Pipeline::UPDATE_TIME_STEP(), time.get<double>());
  }
  output->Set(Pipeline::UPDATE_PIECE_NUMBER(), request.at("piece").get<int>());
  output->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), request.at("pieces").get<int>());
  output->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), request.at("ghosts").get<int>());
  bridge::RequestWholeGrid(output);
  if (const Json& extent = request.at("extent"); !extent.is_null()) {
    output->Set(Pipeline::UPDATE_EXTENT(), extent.get<std::array<int, 6>>().data(), 6);
  }
  ProgressInterval = std::chrono::duration<double>(request.value("progress_interval", 0.0));
  LastProgress = std::chrono::steady_clock::now();

  Json outcome = Run(ask, [&] { return Filter->GetExecutive()->Update(0) != 0; });
  outcome["aborted"] = output->Get(vtkAlgorithm::ABORTED()) != 0;
  if (outcome["succeeded"] == true && outcome["aborted"] == false && !outcome.contains("error")) {
    const std::string type =
        Filter->GetOutputPortInformation(0)->Get(vtkDataObject::DATA_TYPE_NAME());
    outcome["output"] = Describe(vtkDataObject::GetData(output), type != "vtkDataObject");
  }
  return outcome;
}

void PrivateFilter::Release() {
  const auto release = [](vtkAlgorithm* algorithm) {
    if (vtkDataObject* data = vtkDataObject::GetData(algorithm->GetOutputInformation(0))) {
      data->ReleaseData();
    }
  };
  release(Filter);
  std::for_each(Sources.begin(), Sources.end(), release);
}

} // namespace cudaflow::python
