#include "vtkSMCudaFlowInitializationHelper.h"

#include <vtkCallbackCommand.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkPVXMLElement.h>
#include <vtkSMArrayListDomain.h>
#include <vtkSMCoreUtilities.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMPropertyIterator.h>
#include <vtkSMProxyListDomain.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMStringVectorProperty.h>
#include <vtkSmartPointer.h>

#include <string>
#include <vector>

namespace {

/// Returns false if there is no input.
bool UpdateInput(vtkSMProxy* filter) {
  const vtkSMPropertyHelper input(filter, vtkSMCoreUtilities::GetInputPropertyName(filter));
  auto* source = input.GetNumberOfElements() > 0
                     ? vtkSMSourceProxy::SafeDownCast(input.GetAsProxy())
                     : nullptr;
  if (source != nullptr) {
    source->UpdatePipeline();
  }
  return source != nullptr;
}

/// The properties that take a default from the input, with those of the seed types.
void ListSettable(vtkSMProxy* proxy, std::vector<vtkSMProperty*>& properties) {
  const auto place = vtk::TakeSmartPointer(proxy->NewPropertyIterator());
  for (place->Begin(); place->IsAtEnd() == 0; place->Next()) {
    vtkSMProperty* property = place->GetProperty();
    vtkPVXMLElement* hints = property->GetHints();
    if (auto* choices = property->FindDomain<vtkSMProxyListDomain>()) {
      for (unsigned i = 0; i < choices->GetNumberOfProxies(); ++i) {
        ListSettable(choices->GetProxy(i), properties);
      }
    } else if (property->IsA("vtkSMVectorProperty") != 0 && property->GetInformationOnly() == 0 &&
               (hints == nullptr || hints->FindNestedElementByName("NoDefault") == nullptr)) {
      properties.push_back(property);
    }
  }
}

/// A script may give Vectors as a name alone. See Filters/Shared/VectorInput.xml for the "00".
void FindAssociationOfVectors(vtkSMProxy* filter) {
  auto* vectors =
      vtkSMStringVectorProperty::SafeDownCast(filter->GetProperty("SelectInputVectors"));
  if (vectors == nullptr || vectors->GetElement(3) != std::string("00")) {
    return;
  }
  auto* arrays = vectors->FindDomain<vtkSMArrayListDomain>();
  for (unsigned i = 0; i < arrays->GetNumberOfStrings(); ++i) {
    if (arrays->GetString(i) == std::string(vectors->GetElement(4))) {
      vectors->SetElement(3, std::to_string(arrays->GetFieldAssociation(i)).c_str());
      return;
    }
  }
}

void SetDefaultsOnceThereIsInput(vtkObject* caller, unsigned long /*event*/, void* self,
                                 void* /*call*/) {
  auto* filter = vtkSMSourceProxy::SafeDownCast(caller);
  if (!UpdateInput(filter)) {
    return;
  }
  const vtkSmartPointer<vtkCommand> observer = static_cast<vtkCommand*>(self);
  filter->RemoveObserver(observer);
  filter->UpdatePipelineInformation();
  std::vector<vtkSMProperty*> properties;
  ListSettable(filter, properties);
  for (vtkSMProperty* property : properties) {
    if (property->IsValueDefault()) {
      property->ResetToDomainDefaults();
      property->GetParent()->UpdateVTKObjects();
    }
  }
  FindAssociationOfVectors(filter);
  filter->UpdateVTKObjects();
}

} // namespace

vtkStandardNewMacro(vtkSMCudaFlowInitializationHelper);

void vtkSMCudaFlowInitializationHelper::PostInitializeProxy(vtkSMProxy* filter,
                                                            vtkPVXMLElement* /*hint*/,
                                                            vtkMTimeType /*start*/) {
  if (UpdateInput(filter)) {
    FindAssociationOfVectors(filter);
    return;
  }
  std::vector<vtkSMProperty*> properties;
  ListSettable(filter, properties);
  for (vtkSMProperty* property : properties) {
    property->Modified(); // so that ParaView leaves it alone for now
  }
  const vtkNew<vtkCallbackCommand> observer;
  observer->SetClientData(observer);
  observer->SetCallback(SetDefaultsOnceThereIsInput);
  filter->AddObserver(vtkCommand::UpdateEvent, observer);
}
