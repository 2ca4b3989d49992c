#pragma once

#include "Bridge/ArrayImport.h"
#include "Bridge/InputGrids.h"
#include "Particles/FlowSeries.h"

#include <vtkDataSet.h>

#include <optional>
#include <vector>

class vtkInformation;

namespace cudaflow::bridge {

/// The rising times of an input's steps; none if it is steady. An input that offers only a range
/// has the steps that lie behind it upstream, or if it IsContinuous just the ends of that range.
std::vector<double> TimesOf(vtkInformation* input);

/// Whether the input is made anew for any time in a range, and has no steps.
bool IsContinuous(vtkInformation* input);

/// The time that an input or an output is asked for, if any.
std::optional<double> RequestedTime(vtkInformation* port);
/// Brings an input back to the time that it had been asked for, since other filters may share it.
void RestoreTime(vtkInformation* input, std::optional<double> time);
/// For RequestInformation. With no times, the output is steady.
void AnnounceTimes(vtkInformation* output, const std::vector<double>& times);

/// What an input gives at a time. It stays the same when the input moves on.
vtkSmartPointer<vtkDataObject> CopyAtTime(vtkInformation* input, double time, Communicator& comm);

/// One step of an input, and the copies of its arrays that views may point to.
struct HeldStep {
  HeldStep(vtkDataObject* data, Communicator& comm, const BlockChoice& choice = {});

  vtkSmartPointer<vtkDataObject> Copy;
  InputGrids Source;
  ArrayImporter Importer;
};

/// What a run needs of an input that IsContinuous.
struct TimeSpan {
  double Start;
  double End;
  /// The integrator's longest step, or 0.
  double TimeStep;
  Progress::Callback OnProgress;
};

/// The input's steps, each of which must be one grid or mesh, as `sliceOf` reads them. All ranks
/// load a step together. It fills `times` if that is empty, so that an animation chooses them once.
FlowSeries SeriesOf(vtkInformation* input, Communicator& comm, const BlockChoice& choice,
                    const TimeSpan& span, std::vector<double>& times,
                    const std::function<FlowSlice(HeldStep&)>& sliceOf);

} // namespace cudaflow::bridge
