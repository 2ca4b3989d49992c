#pragma once

#include "Runtime/Context.h"

#include <functional>
#include <string>

class vtkAlgorithm;
class vtkInformation;
class vtkObject;

namespace cudaflow::bridge {

/// Connects a Context to the algorithm's progress and abort.
Context::ProgressCallback ProgressOf(vtkAlgorithm* algorithm);

/// Calls `work`, and returns what it threw as a message for the user. Empty if it finished or was
/// aborted.
std::string FailureOf(const std::function<void()>& work);

/// Whether an abort upstream ended an input's update. `updated` is what that update returned.
bool WasAborted(vtkInformation* input, bool updated);

void SilenceNextError(vtkObject* object);

} // namespace cudaflow::bridge
