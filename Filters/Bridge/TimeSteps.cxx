#include "Bridge/TimeSteps.h"

#include "Base/Error.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortKey.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>

namespace cudaflow::bridge {

using Pipeline = vtkStreamingDemandDrivenPipeline;

std::vector<double> TimesOf(vtkInformation* input) {
  std::vector<double> times;
  if (const double* steps = input->Get(Pipeline::TIME_STEPS())) {
    times.assign(steps, steps + input->Length(Pipeline::TIME_STEPS()));
  } else if (const double* range = input->Get(Pipeline::TIME_RANGE())) {
    constexpr int intervals = 100;
    for (int i = 0; i <= intervals; ++i) {
      times.push_back(range[0] + (range[1] - range[0]) * i / intervals);
    }
  }
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

vtkDataObject* PullStep(vtkInformation* input, double time) {
  vtkExecutive* producer = nullptr;
  int port = 0;
  vtkExecutive::PRODUCER()->Get(input, producer, port);
  input->Set(Pipeline::UPDATE_TIME_STEP(), time);
  if (producer->Update(port) == 0) {
    throw Error("It could not be read or computed; the messages above say why.");
  }
  if (producer->GetAlgorithm()->GetAbortOutput()) {
    throw Aborted();
  }
  return vtkDataObject::GetData(input);
}

} // namespace cudaflow::bridge
