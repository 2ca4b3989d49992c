#include "pqCudaFlowReplaceAction.h"

#include "pqCudaFlowSuitability.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqObjectBuilder.h>
#include <pqOutputPort.h>
#include <pqPipelineFilter.h>
#include <pqProxyModifiedStateUndoElement.h>
#include <pqServer.h>
#include <pqUndoStack.h>
#include <vtkNew.h>
#include <vtkObjectFactory.h>
#include <vtkSMParaViewPipelineController.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMPropertyIterator.h>
#include <vtkSMProxyListDomain.h>
#include <vtkSMProxyProperty.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMTrace.h>
#include <vtkSMUndoElement.h>
#include <vtkSmartPointer.h>

#include <QRegularExpression>

#include <set>

using namespace cudaflow::gui;

namespace {

/// Null if the plugin has no filter for this one's place.
const char* CounterpartOf(pqPipelineFilter* stock) {
  static const QMap<QString, const char*> counterparts{
      {"StreamTracer", "GPUStreamTracer"},
      {"ArbitrarySourceStreamTracer", "GPUStreamTracerWithCustomSource"},
      {"ResampleToImage", "GPUResampleToImage"},
      {"ResampleWithDataset", "GPUResampleWithDataset"}};
  return stock != nullptr ? counterparts.value(stock->getProxy()->GetXMLName()) : nullptr;
}

pqPipelineFilter* SelectedFilter() {
  const pqActiveObjects& active = pqActiveObjects::instance();
  return active.selection().size() == 1 ? qobject_cast<pqPipelineFilter*>(active.activeSource())
                                        : nullptr;
}

std::vector<vtkSMProperty*> PropertiesOf(vtkSMProxy* proxy) {
  std::vector<vtkSMProperty*> properties;
  const auto property = vtk::TakeSmartPointer(proxy->NewPropertyIterator());
  for (property->Begin(); property->IsAtEnd() == 0; property->Next()) {
    properties.push_back(property->GetProperty());
  }
  return properties;
}

QString WhyNot() {
  pqPipelineFilter* stock = SelectedFilter();
  if (CounterpartOf(stock) == nullptr) {
    return QObject::tr("Select one of ParaView's Stream Tracer or Resample filters.");
  }
  if (stock->modifiedState() != pqProxy::UNMODIFIED) {
    return QObject::tr("Apply or reset the filter first.");
  }
  vtkSMProxy* prototype = FindPrototype("filters", CounterpartOf(stock));
  if (prototype == nullptr) {
    return NotOnServer;
  }
  const char* gridPort = pqPipelineFilter::getInputPorts(prototype).first();
  return WhyUnsuitable(prototype, stock->getInputs(gridPort).value(0));
}

/// The two filters' properties have the same names.
void CopySettings(vtkSMProxy* stock, vtkSMProxy* ours) {
  SM_SCOPED_TRACE(PropertiesModified).arg("proxy", ours);
  for (vtkSMProperty* property : PropertiesOf(ours)) {
    vtkSMProperty* original = stock->GetProperty(property->GetXMLName());
    if (original == nullptr || property->GetInformationOnly() != 0) {
      continue;
    }
    property->Copy(original); // for a seed type, this copies the seeds' own settings too
    if (property->FindDomain<vtkSMProxyListDomain>() != nullptr) {
      vtkSMPropertyHelper(property).GetAsProxy()->UpdateVTKObjects();
    }
  }
  ours->UpdateVTKObjects();
}

void Redirect(vtkSMProxy* consumer, vtkSMProxy* from, vtkSMProxy* to) {
  for (vtkSMProperty* property : PropertiesOf(consumer)) {
    auto* link = vtkSMProxyProperty::SafeDownCast(property);
    if (link != nullptr && link->FindDomain<vtkSMProxyListDomain>() == nullptr) {
      for (unsigned i = 0; i < link->GetNumberOfProxies(); ++i) {
        if (link->GetProxy(i) == from) {
          link->SetProxy(i, to);
        }
      }
    }
  }
  consumer->UpdateVTKObjects();
}

/// The proxies of a group that have `producer` in a property.
std::set<vtkSMProxy*> ConsumersOf(vtkSMProxy* producer, const char* group) {
  std::set<vtkSMProxy*> consumers;
  for (unsigned i = 0; i < producer->GetNumberOfConsumers(); ++i) {
    vtkSMProxy* part = producer->GetConsumerProxy(i); // null if it has been deleted
    vtkSMProxy* consumer = part != nullptr ? part->GetTrueParentProxy() : nullptr;
    if (consumer != nullptr &&
        producer->GetSessionProxyManager()->GetProxyName(group, consumer) != nullptr) {
      consumers.insert(consumer);
    }
  }
  return consumers;
}

void MoveConsumers(vtkSMProxy* from, vtkSMProxy* to) {
  for (const char* group : {"sources", "extractors"}) {
    for (vtkSMProxy* consumer : ConsumersOf(from, group)) {
      SM_SCOPED_TRACE(PropertiesModified).arg("proxy", consumer);
      Redirect(consumer, from, to);
    }
  }
  // Displays are moved rather than copied, so all their settings stay. A trace of all that changes
  // with them would name properties that Python cannot set.
  for (vtkSMProxy* display : ConsumersOf(from, "representations")) {
    SM_SCOPED_TRACE(CallMethod).arg(display).arg("SetPropertyWithName").arg("Input").arg(to);
    Redirect(display, from, to);
  }
  for (vtkSMProxy* cue : ConsumersOf(from, "animation")) {
    Redirect(cue, from, to);
  }
}

/// As Apply would, so that the filter can be built on at once, and after a redo too.
void MarkApplied(pqPipelineSource* filter) {
  const vtkNew<pqProxyModifiedStateUndoElement> element;
  element->SetSession(filter->getServer()->session());
  element->MadeUnmodified(filter);
  ADD_UNDO_ELEM(element.Get());
  filter->setModifiedState(pqProxy::UNMODIFIED);
}

/// Keeps a proxy alive for as long as its removal can be undone. ParaView would otherwise bring a
/// tracer back before its seeds, and so without them.
class KeepAlive : public vtkSMUndoElement {
public:
  static KeepAlive* New() { VTK_STANDARD_NEW_BODY(KeepAlive); }
  vtkTypeMacro(KeepAlive, vtkSMUndoElement);

  int Undo() override { return 1; }
  int Redo() override { return 1; }

  vtkSmartPointer<vtkSMProxy> Proxy;
};

void Remove(vtkSMProxy* filter) {
  const vtkNew<KeepAlive> element;
  element->SetSession(filter->GetSession());
  element->Proxy = filter;
  ADD_UNDO_ELEM(element.Get());
  vtkNew<vtkSMParaViewPipelineController>()->UnRegisterProxy(filter);
}

bool HasDefaultName(pqPipelineSource* filter) {
  const QString stem = QString(filter->getProxy()->GetXMLLabel()).remove(' ');
  return QRegularExpression('^' + stem + "\\d+$").match(filter->getSMName()).hasMatch();
}

void Replace(pqPipelineFilter* stock) {
  const QString name = stock->getSMName();
  const bool renamed = !HasDefaultName(stock);
  QMap<QString, QList<pqOutputPort*>> inputs;
  for (const char* port : pqPipelineFilter::getInputPorts(stock->getProxy())) {
    inputs[port] = stock->getInputs(port);
  }

  BEGIN_UNDO_SET(QObject::tr("Replace '%1'").arg(name));
  pqPipelineSource* ours = pqApplicationCore::instance()->getObjectBuilder()->createFilter(
      "filters", CounterpartOf(stock), inputs, stock->getServer());
  vtkSMProxy* before = stock->getProxy();
  vtkSMProxy* after = ours->getProxy();
  CopySettings(before, after);
  MoveConsumers(before, after);
  if (!inputs.contains("Source") && before->GetProperty("Source") != nullptr) {
    vtkSMProxy* seeds = vtkSMPropertyHelper(before, "Source").GetAsProxy();
    for (vtkSMProxy* cue : ConsumersOf(seeds, "animation")) {
      Redirect(cue, seeds, vtkSMPropertyHelper(after, "Source").GetAsProxy());
    }
  }
  MarkApplied(ours);
  Remove(before);
  if (renamed) {
    ours->rename(name);
  }
  END_UNDO_SET();

  pqActiveObjects::instance().setActiveSource(ours);
  pqApplicationCore::instance()->render();
}

} // namespace

pqCudaFlowReplaceAction::pqCudaFlowReplaceAction(QObject* parent)
    : QAction(QIcon(":/CudaFlow/Icons/Replace.svg"), tr("Replace With GPU Filter"), parent) {
  this->setObjectName("ReplaceWithGPUFilter");
  this->setStatusTip(
      tr("Put CudaFlow's filter in the place of the selected one, with its settings, "
         "consumers and colouring."));
  KeepEnabledState(this, WhyNot);
  connect(this, &QAction::triggered, this, [] {
    if (WhyNot().isEmpty()) {
      Replace(SelectedFilter());
    }
  });
}
