#pragma once

#include <optional>
#include <vector>

class vtkDataObject;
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

/// As PullTime, for one of TimesOf. It makes sure that this step is the one that came.
vtkDataObject* PullStep(vtkInformation* input, const std::vector<double>& times, int index);

/// Updates what is upstream of an input to a time, in the middle of an update. Throws Error if that
/// fails, or Aborted.
vtkDataObject* PullTime(vtkInformation* input, double time);

} // namespace cudaflow::bridge
