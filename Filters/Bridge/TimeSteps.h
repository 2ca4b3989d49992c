#pragma once

#include "Bridge/ArrayImport.h"
#include "Bridge/PartitionedDataset.h"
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

/// Brings an input back to the time that it was asked for, since other filters may share it.
class TimeKeeper {
public:
  explicit TimeKeeper(vtkInformation* input);
  TimeKeeper(const TimeKeeper&) = delete;
  TimeKeeper& operator=(const TimeKeeper&) = delete;
  ~TimeKeeper();

private:
  vtkInformation* Input;
  std::optional<double> Time;
};

template <class Data>
vtkSmartPointer<Data> ShallowCopyOf(Data* data) {
  auto copy = vtk::TakeSmartPointer(data->NewInstance());
  copy->ShallowCopy(data);
  return copy;
}

/// What an input gives at a time. It stays the same when the input moves on.
vtkSmartPointer<vtkDataObject> CopyAtTime(vtkInformation* input, double time, Communicator& comm);

/// One step of an input, and the copies of its arrays that views may point to.
struct HeldStep {
  HeldStep(vtkDataObject* data, Communicator& comm);

  vtkDataSet* Data() const { return Source.One().Data(); }

  vtkSmartPointer<vtkDataObject> Copy;
  Grids Source;
  ArrayImporter Importer;
};

/// What a run needs of an input that IsContinuous.
struct TimeSpan {
  double Start;
  double End;
  /// The integrator's longest step, or 0.
  double TimeStep;
  Context::ProgressCallback Progress;
};

/// The input's steps, each of which must be one grid, as `sliceOf` reads them. All ranks load a
/// step together. It fills `times` if that is empty, so that an animation chooses them once.
FlowSeries SeriesOf(vtkInformation* input, Communicator& comm, const TimeSpan& span,
                    std::vector<double>& times, const std::function<FlowSlice(HeldStep&)>& sliceOf);

} // namespace cudaflow::bridge
