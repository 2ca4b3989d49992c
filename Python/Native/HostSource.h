#pragma once

#include "Messages.h"

#include <vtkDataObjectAlgorithm.h>

#include <functional>

namespace cudaflow::python {

/// The pipeline's keys that cross the border, in either direction.
Json DescribeInformation(vtkInformation* information);

/// Stands in the private pipeline for what feeds one port of a filter in the application's.
class HostSource final : public vtkDataObjectAlgorithm {
public:
  static HostSource* New();
  vtkTypeMacro(HostSource, vtkDataObjectAlgorithm);

  /// Gives the description of the data at a time, or null for none. It gives {"aborted": true} or
  /// {"failed": true} if there is no data.
  using Pull = std::function<Json(const Json& time)>;

  /// `about` has the data's kind, its "information", and perhaps what is "upstream" of it.
  void Announce(const Json& about, Pull pull);

  const Json& About() const { return Announced; }

protected:
  HostSource() { SetNumberOfInputPorts(0); }

  int RequestDataObject(vtkInformation* request, vtkInformationVector** inputs,
                        vtkInformationVector* outputs) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputs,
                         vtkInformationVector* outputs) override;
  int RequestData(vtkInformation* request, vtkInformationVector** inputs,
                  vtkInformationVector* outputs) override;

private:
  vtkDataObject* OutputFor(const Json& description);

  Json Announced;
  Json Kind;
  Pull Ask;
};

} // namespace cudaflow::python
