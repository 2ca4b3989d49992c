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
vtkDataObject* PullTime(vtkInformation* input, double time, Team& team) {
  team.Agree(); // what is upstream may wait for all ranks too
  RequireUpdated(input, UpdateTo(input, time),
                 "It could not be read or computed; the messages above say why.");
  return vtkDataObject::GetData(input);
}

/// As PullTime, for one of TimesOf. It makes sure that this step is the one that came.
vtkDataObject* PullStep(vtkInformation* input, const std::vector<double>& times, int index,
                        Team& team) {
  const double time = times[index];
  const double before = index > 0 ? time - times[index - 1] : Infinity;
  const double after =
      index + 1 < static_cast<int>(times.size()) ? times[index + 1] - time : Infinity;
  const double gap = Min(before, after);
  // Rounding upstream, as in Temporal Shift Scale, can tip a reader over to the next step.
  for (const double nudge : {0.0, -1e-4, 1e-4}) {
    vtkDataObject* data = PullTime(input, time + nudge * gap, team);
    vtkInformation* about = data->GetInformation();
    const bool isOther = about->Has(vtkDataObject::DATA_TIME_STEP()) != 0 &&
                         data->GetNumberOfElements(vtkDataObject::POINT) > 0 &&
                         !(std::abs(about->Get(vtkDataObject::DATA_TIME_STEP()) - time) < gap / 2);
    if (!team.Any(isOther)) {
      return data;
    }
  }
  throw Error("The input gave another step in its place. Check the reader.");
}

} // namespace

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

TimeKeeper::TimeKeeper(vtkInformation* input) : Input(input) {
  if (input->Has(Pipeline::UPDATE_TIME_STEP()) != 0) {
    Time = input->Get(Pipeline::UPDATE_TIME_STEP());
  }
}

TimeKeeper::~TimeKeeper() {
  if (!Time) {
    Input->Remove(Pipeline::UPDATE_TIME_STEP());
  } else if (*Time != Input->Get(Pipeline::UPDATE_TIME_STEP())) {
    UpdateTo(Input, *Time);
  }
}

vtkSmartPointer<vtkDataObject> CopyAtTime(vtkInformation* input, double time, Team& team) {
  const TimeKeeper keeper(input);
  const bool changes = TimesOf(input).size() > 1 && std::isfinite(time);
  return ShallowCopyOf(changes ? PullTime(input, time, team) : vtkDataObject::GetData(input));
}

FlowSeries SeriesOf(vtkInformation* input, Team& team,
                    const std::function<FlowSlice(HeldStep&)>& sliceOf) {
  const auto read = [sliceOf, &team](vtkDataObject* data) {
    const auto step = std::make_shared<HeldStep>();
    // A composite's blocks are copied as they are sorted out.
    step->Source =
        Mosaic::In(data->IsA("vtkDataSet") != 0 ? ShallowCopyOf(data).Get() : data, team);
    step->Data = step->Source.One().Data();
    FlowSlice slice = sliceOf(*step);
    slice.Owner = step;
    return slice;
  };
  FlowSeries series{TimesOf(input), {}};
  series.Load = [=, &team, times = series.Times](int index) {
    if (times.size() < 2) {
      return read(vtkDataObject::GetData(input));
    }
    try {
      return read(PullStep(input, times, index, team));
    } catch (const Error& error) {
      throw Error("The step at time ", times[index], " cannot be used. ", error.what());
    }
  };
  return series;
}

} // namespace cudaflow::bridge
