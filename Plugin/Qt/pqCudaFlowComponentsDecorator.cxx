#include "pqCudaFlowComponentsDecorator.h"

#include <pqCoreUtilities.h>
#include <pqPropertyWidget.h>
#include <vtkCommand.h>
#include <vtkSMArrayListDomain.h>
#include <vtkSMProperty.h>
#include <vtkSMProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

namespace {

vtkSMArrayListDomain* VectorChoices(vtkSMProxy* filter) {
  return filter->GetProperty("SelectInputVectors")->FindDomain<vtkSMArrayListDomain>();
}

} // namespace

pqCudaFlowComponentsDecorator::pqCudaFlowComponentsDecorator(vtkPVXMLElement* config,
                                                             pqPropertyWidget* parent)
    : pqPropertyWidgetDecorator(config, parent) {
  pqCoreUtilities::connect(VectorChoices(parent->proxy()), vtkCommand::DomainModifiedEvent, this,
                           SIGNAL(visibilityChanged()));
}

bool pqCudaFlowComponentsDecorator::canShowWidget(bool showAdvanced) const {
  vtkSMProxy* filter = this->parentWidget()->proxy();
  bool inUse = false;
  for (const char* name : {"ComponentX", "ComponentY", "ComponentZ"}) {
    const QString array = vtkSMUncheckedPropertyHelper(filter, name).GetInputArrayNameToProcess();
    inUse = inUse || (!array.isEmpty() && array != "None");
  }
  return showAdvanced || inUse || VectorChoices(filter)->GetNumberOfStrings() == 0;
}
