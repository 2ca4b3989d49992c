#pragma once

#include <vector>

class vtkDataObject;
class vtkInformation;

namespace cudaflow::bridge {

/// The rising times of an input's steps; none if it is steady. An input that offers any time in a
/// range is taken at 101 of them.
std::vector<double> TimesOf(vtkInformation* input);

/// Updates what is upstream of an input to a time, in the middle of an update. Throws Error if that
/// fails, or Aborted.
vtkDataObject* PullStep(vtkInformation* input, double time);

} // namespace cudaflow::bridge
