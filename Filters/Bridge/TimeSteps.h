#pragma once

#include "Bridge/ArrayImport.h"
#include "Bridge/Mosaic.h"
#include "Unsteady/FlowSeries.h"

#include <vtkDataSet.h>

#include <optional>
#include <vector>

class vtkInformation;

namespace cudaflow::bridge {

/// The rising times of an input's steps; none if it is steady. An input that offers any time in a
/// range is taken at 101 of them.
std::vector<double> TimesOf(vtkInformation* input);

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
vtkSmartPointer<vtkDataObject> CopyAtTime(vtkInformation* input, double time, Team& team);

/// One step of an input, and the copies of its arrays that views may point to.
struct HeldStep {
  vtkSmartPointer<vtkDataSet> Data;
  ArrayImporter Importer;
  /// What Data comes from, in a series.
  Grids Source{};
};

/// The input's steps, each of which must be one grid, as `sliceOf` reads them. All ranks load a
/// step together.
FlowSeries SeriesOf(vtkInformation* input, Team& team,
                    const std::function<FlowSlice(HeldStep&)>& sliceOf);

} // namespace cudaflow::bridge
