#include "pqCudaFlowSuitability.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqOutputPort.h>
#include <pqPipelineFilter.h>
#include <pqPluginManager.h>
#include <pqServer.h>
#include <pqServerManagerModel.h>
#include <pqTimer.h>
#include <vtkSMInputProperty.h>
#include <vtkSMSessionProxyManager.h>
#include <vtkSMSourceProxy.h>

#include <QAction>
#include <vtkSMDataTypeDomain.h>

namespace cudaflow::gui {

vtkSMProxy* FindPrototype(const char* group, const char* name) {
  vtkSMSessionProxyManager* manager = pqActiveObjects::instance().proxyManager();
  const bool known = manager != nullptr && manager->HasDefinition(group, name);
  return known ? manager->GetPrototypeProxy(group, name) : nullptr;
}

QString WhyUnsuitable(vtkSMProxy* prototype, pqOutputPort* input) {
  if (input == nullptr || input->getSource()->modifiedState() == pqProxy::UNINITIALIZED) {
    return QObject::tr("Select an input that has been applied.");
  }
  if (input->getServer()->getNumberOfPartitions() > 1 &&
      vtkSMSourceProxy::SafeDownCast(prototype)->GetProcessSupport() ==
          vtkSMSourceProxy::SINGLE_PROCESS) {
    return QObject::tr("It needs a server with one MPI rank.");
  }
  auto* property = vtkSMInputProperty::SafeDownCast(
      prototype->GetProperty(pqPipelineFilter::getInputPorts(prototype).first()));
  property->RemoveAllUncheckedProxies();
  property->AddUncheckedInputConnection(input->getSourceProxy(), input->getPortNumber());
  const bool suits = property->IsInDomains() != 0;
  property->RemoveAllUncheckedProxies();
  if (suits) {
    return {};
  }
  return property->FindDomain<vtkSMDataTypeDomain>()->IsInDomain(input->getSourceProxy(),
                                                                 input->getPortNumber()) != 0
             ? QObject::tr("It needs an input with arrays.")
             : QObject::tr("It needs a regular grid. For a mesh, put GPU Resample To Image first.");
}

void KeepEnabledState(QAction* action, const std::function<QString()>& whyNot) {
  // Changes come in bursts, and some in the middle of an update.
  auto* later = new pqTimer(action);
  later->setSingleShot(true);
  QObject::connect(later, &pqTimer::timeout, action, [action, whyNot] {
    const QString reason = whyNot();
    action->setEnabled(reason.isEmpty());
    action->setToolTip(reason.isEmpty() ? action->text() : action->text() + '\n' + reason);
  });
  const auto restart = [later] { later->start(); };
  pqActiveObjects* active = &pqActiveObjects::instance();
  pqApplicationCore* core = pqApplicationCore::instance();
  QObject::connect(active, &pqActiveObjects::serverChanged, later, restart);
  QObject::connect(active, &pqActiveObjects::selectionChanged, later, restart);
  QObject::connect(active, &pqActiveObjects::dataUpdated, later, restart);
  QObject::connect(core->getPluginManager(), &pqPluginManager::pluginsUpdated, later, restart);
  QObject::connect(core->getServerManagerModel(), &pqServerManagerModel::modifiedStateChanged,
                   later, restart);
  action->setEnabled(false);
  restart();
}

} // namespace cudaflow::gui
