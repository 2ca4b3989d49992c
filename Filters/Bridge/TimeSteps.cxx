#include "Bridge/TimeSteps.h"

#include "Bridge/Failure.h"
#include "Bridge/Geometry.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortKey.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>

namespace cudaflow::bridge {

using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace {

bool UpdateTo(vtkInformation* input, double time) {
  vtkInformationExecutivePortKey* producer = vtkExecutive::PRODUCER();
  input->Set(Pipeline::UPDATE_TIME_STEP(), time);
  return producer->GetExecutive(input)->Update(producer->GetPort(input)) != 0;
}

/// Updates what is upstream of an input to a time, in the middle of an update. Throws Error if that
/// fails, or Aborted.
vtkDataObject* PullTime(vtkInformation* input, double time, Communicator& comm) {
  comm.Barrier(); // what is upstream may wait for all ranks too
  RequireUpdated(input, UpdateTo(input, time),
                 "It could not be read or computed; the messages above say why.");
  return vtkDataObject::GetData(input);
}

/// As PullTime, for one of TimesOf. It makes sure that this step is the one that came.
vtkDataObject* PullStep(vtkInformation* input, const std::vector<double>& times, int index,
                        Communicator& comm) {
  const double time = times[index];
  const double before = index > 0 ? time - times[index - 1] : Infinity;
  const double after =
      index + 1 < static_cast<int>(times.size()) ? times[index + 1] - time : Infinity;
  const double gap = Min(before, after);
  // Rounding upstream, as in Temporal Shift Scale, can tip a reader over to the next step.
  for (const double nudge : {0.0, -1e-4, 1e-4}) {
    vtkDataObject* data = PullTime(input, time + nudge * gap, comm);
    vtkInformation* about = data->GetInformation();
    const bool isOther = about->Has(vtkDataObject::DATA_TIME_STEP()) != 0 &&
                         data->GetNumberOfElements(vtkDataObject::POINT) > 0 &&
                         !(std::abs(about->Get(vtkDataObject::DATA_TIME_STEP()) - time) < gap / 2);
    if (!comm.Any(isOther)) {
      return data;
    }
  }
  throw Error("The input gave another step in its place. Check the reader.");
}

/// Filters such as Temporal Snap To Time Step and Temporal Interpolator hide their input's steps.
std::vector<double> StepsBehind(vtkInformation* input) {
  if (const double* steps = input->Get(Pipeline::TIME_STEPS())) {
    return {steps, steps + input->Length(Pipeline::TIME_STEPS())};
  }
  const double* range = input->Get(Pipeline::TIME_RANGE());
  vtkAlgorithm* producer = ProducerOf(input);
  if (range == nullptr || producer->GetNumberOfInputPorts() == 0 ||
      producer->GetNumberOfInputConnections(0) == 0) {
    return {};
  }
  std::vector<double> steps = StepsBehind(producer->GetInputInformation());
  if (steps.size() < 2) {
    return {};
  }
  const double first = steps.front();
  const double last = steps.back();
  if (first != range[0] || last != range[1]) { // as behind Temporal Shift Scale
    for (double& step : steps) {
      step = range[0] + (step - first) / (last - first) * (range[1] - range[0]);
    }
  }
  return steps;
}

} // namespace

std::vector<double> TimesOf(vtkInformation* input) {
  std::vector<double> times = StepsBehind(input);
  if (const double* range = input->Get(Pipeline::TIME_RANGE()); range != nullptr && times.empty()) {
    times.assign(range, range + 2);
  }
  std::sort(times.begin(), times.end());
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

bool IsContinuous(vtkInformation* input) {
  return StepsBehind(input).empty() && TimesOf(input).size() > 1;
}

std::optional<double> RequestedTime(vtkInformation* port) {
  const bool hasTime = port != nullptr && port->Has(Pipeline::UPDATE_TIME_STEP()) != 0;
  return hasTime ? std::optional(port->Get(Pipeline::UPDATE_TIME_STEP())) : std::nullopt;
}

void RestoreTime(vtkInformation* input, std::optional<double> time) {
  if (RequestedTime(input) == time) {
    return;
  }
  if (time) {
    UpdateTo(input, *time);
  } else {
    input->Remove(Pipeline::UPDATE_TIME_STEP());
  }
}

void AnnounceTimes(vtkInformation* output, const std::vector<double>& times) {
  output->Remove(Pipeline::TIME_STEPS());
  output->Remove(Pipeline::TIME_RANGE());
  if (!times.empty()) {
    output->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
    output->Set(Pipeline::TIME_RANGE(), std::array{times.front(), times.back()}.data(), 2);
  }
}

vtkSmartPointer<vtkDataObject> CopyAtTime(vtkInformation* input, double time, Communicator& comm) {
  const bool changes = TimesOf(input).size() > 1 && std::isfinite(time);
  return ShallowCopyOf(changes ? PullTime(input, time, comm) : vtkDataObject::GetData(input));
}

HeldStep::HeldStep(vtkDataObject* data, Communicator& comm, const BlockChoice& choice)
    : Copy(ShallowCopyOf(data)), Source(Copy, comm, choice) {
  if (const std::optional<JoinedMesh>& mesh = Source.All.front().Joined) {
    mesh->KeepFor(data);
  }
}

FlowSeries SeriesOf(vtkInformation* input, Communicator& comm, const BlockChoice& choice,
                    const TimeSpan& span, std::vector<double>& times,
                    const std::function<FlowSlice(HeldStep&)>& sliceOf) {
  const auto read = [sliceOf, choice, &comm](vtkDataObject* data) {
    const auto step = std::make_shared<HeldStep>(data, comm, choice);
    FlowSlice slice = sliceOf(*step);
    slice.Owner = step;
    return slice;
  };
  const bool isContinuous = IsContinuous(input);
  if (times.empty()) {
    std::vector<double> offered = TimesOf(input);
    if (isContinuous) {
      FlowSeries{offered, {}}.RequireRange(span.Start, span.End, "Choose times within that.");
    }
    const double from = Min(span.Start, span.End);
    const double to = Max(span.Start, span.End);
    if (isContinuous && from < to) {
      Context host(nullptr, span.OnProgress, &comm);
      offered = ChooseSliceTimes(
          host, [&](double time) { return read(PullTime(input, time, comm)); }, from, to,
          span.TimeStep > 0 ? span.TimeStep : Infinity);
    } else if (isContinuous && to < offered.back()) {
      offered.front() = from;
    }
    times = offered;
  }
  return {times, [=, &comm](int index) {
            if (times.size() < 2) {
              return read(vtkDataObject::GetData(input));
            }
            try {
              return read(isContinuous ? PullTime(input, times[index], comm)
                                       : PullStep(input, times, index, comm));
            } catch (const Error& error) {
              throw Error("The step at time ", times[index], " cannot be used. ", error.what());
            }
          }};
}

} // namespace cudaflow::bridge
