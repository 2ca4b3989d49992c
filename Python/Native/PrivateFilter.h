#pragma once

#include "HostSource.h"
#include "vtkCudaAlgorithm.h"

#include <vtkSmartPointer.h>

#include <chrono>

namespace cudaflow::python {

/// One of our filters in the private VTK, with a HostSource on each port. Python's
/// cudaflow/_filter.py takes it through the passes of an update.
class PrivateFilter {
public:
  /// Puts a question to Python. Null if it is interrupted.
  using Ask = std::function<Json(const Json& question)>;

  explicit PrivateFilter(vtkSmartPointer<vtkCudaAlgorithm> algorithm);
  PrivateFilter(const PrivateFilter&) = delete;
  PrivateFilter& operator=(const PrivateFilter&) = delete;

  vtkCudaAlgorithm* Algorithm() const { return Filter; }

  /// The pass for information. `inputs` has what HostSource::Announce takes, or null, for each
  /// port.
  Json Inform(const Json& inputs, const Ask& ask);
  /// The pass for data. Python hears of its progress at most once in the request's
  /// "progress_interval", which is in seconds.
  Json Update(const Json& request, const Ask& ask);
  /// Lets go of the inputs and the output, which Python has taken by now.
  void Release();

private:
  Json Run(const Ask& ask, const std::function<bool()>& pass);
  void OnMessage(vtkObject* caller, unsigned long event, void* text);
  void OnProgress();

  vtkSmartPointer<vtkCudaAlgorithm> Filter;
  std::vector<vtkSmartPointer<HostSource>> Sources;
  const Ask* Python = nullptr;
  Json Outcome;
  std::chrono::duration<double> ProgressInterval{};
  std::chrono::steady_clock::time_point LastProgress;
};

} // namespace cudaflow::python
