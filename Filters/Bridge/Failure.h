#pragma once

#include "Runtime/Context.h"

#include <vtkErrorCode.h>

#include <functional>
#include <string>

class vtkAlgorithm;
class vtkInformation;
class vtkObject;

namespace cudaflow::bridge {

/// The algorithm that gives an input.
vtkAlgorithm* ProducerOf(vtkInformation* input);

/// Connects a Context to the algorithm's progress and abort.
Progress::Callback ProgressOf(vtkAlgorithm* algorithm);

/// Calls `work`, and returns what it threw as a message for the user. Empty if it finished or was
/// aborted.
std::string FailureOf(const std::function<void()>& work, unsigned long* code = nullptr);

/// The codes that it gives, for vtkAlgorithm::GetErrorCode.
enum FailureCode { BadInput = vtkErrorCode::UserError, OutOfMemory, GpuFailure };

/// Throws Aborted if an abort upstream ended an input's update, or Error(failure) if it failed.
/// `updated` is what that update returned.
void RequireUpdated(vtkInformation* input, bool updated, const char* failure);

/// After a failure, VTK would add the extent that was asked of this output, and of those
/// downstream, to the next request.
void ForgetRequestedExtents(vtkInformation* output);

void SilenceNextError(vtkObject* object);

} // namespace cudaflow::bridge
