#include "HostSource.h"

#include "Bridge/TimeSteps.h"
#include "MirrorData.h"

#include <vtkInformation.h>
#include <vtkInformationDoubleVectorKey.h>
#include <vtkInformationIntegerVectorKey.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudaflow::python {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

/// Calls `visit(key, a zero of its values' type)`.
template <class Visit>
void ForEachKey(const Visit& visit) {
  visit(Pipeline::WHOLE_EXTENT(), 0);
  for (auto* key : {Pipeline::TIME_STEPS(), Pipeline::TIME_RANGE(), vtkDataObject::ORIGIN(),
                    vtkDataObject::SPACING(), vtkDataObject::DIRECTION()}) {
    visit(key, 0.0);
  }
}

} // namespace

Json DescribeInformation(vtkInformation* information) {
  Json description = Json::object();
  ForEachKey([&](auto* key, auto /*zero*/) {
    if (const auto* values = information->Get(key)) {
      description[key->GetName()] = std::vector(values, values + information->Length(key));
    }
  });
  return description;
}

vtkStandardNewMacro(HostSource);

void HostSource::Announce(const Json& about, Pull pull) {
  Announced = about;
  Ask = std::move(pull);
  SetNumberOfInputPorts(about.contains("upstream") ? 1 : 0);
  if (about.contains("upstream")) { // it gives no data, but TimesOf looks there for steps
    const vtkNew<HostSource> upstream;
    upstream->Announce(about["upstream"], nullptr);
    SetInputConnection(upstream->GetOutputPort());
  }
  Modified();
}

vtkDataObject* HostSource::OutputFor(const Json& description) {
  if (Kind != description.at("kind")) {
    Kind = description.at("kind");
    GetOutputInformation(0)->Set(vtkDataObject::DATA_OBJECT(), NewMirror(description));
  }
  return vtkDataObject::GetData(GetOutputInformation(0));
}

int HostSource::RequestDataObject(vtkInformation* /*request*/, vtkInformationVector** /*inputs*/,
                                  vtkInformationVector* /*outputs*/) {
  OutputFor(Announced);
  return 1;
}

int HostSource::RequestInformation(vtkInformation* /*request*/, vtkInformationVector** /*inputs*/,
                                   vtkInformationVector* /*outputs*/) {
  vtkInformation* output = GetOutputInformation(0);
  ForEachKey([&](auto* key, auto zero) {
    const auto values =
        Announced.at("information").value(key->GetName(), std::vector<decltype(zero)>());
    values.empty() ? output->Remove(key)
                   : output->Set(key, values.data(), static_cast<int>(values.size()));
  });
  return 1;
}

int HostSource::RequestData(vtkInformation* /*request*/, vtkInformationVector** /*inputs*/,
                            vtkInformationVector* /*outputs*/) {
  if (!Ask) {
    return 1;
  }
  const std::optional<double> time = bridge::RequestedTime(GetOutputInformation(0));
  const Json description = Ask(time ? Json(*time) : Json());
  if (description.contains("kind")) {
    FillMirror(description, OutputFor(description));
  }
  SetAbortOutput(description.contains("aborted"));
  return description.contains("failed") ? 0 : 1;
}

} // namespace cudaflow::python
