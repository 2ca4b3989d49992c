#include "pqCudaFlowToolbar.h"

#include "pqCudaFlowReplaceAction.h"
#include "pqCudaFlowSuitability.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqFiltersMenuReaction.h>
#include <pqSettings.h>
#include <pqSourcesMenuReaction.h>
#include <vtkSMDocumentation.h>
#include <vtkSMProxy.h>

#include <QAction>
#include <QMainWindow>
#include <QTimer>

pqCudaFlowToolbar::pqCudaFlowToolbar(QWidget* parent) : QToolBar(tr("CudaFlow"), parent) {
  this->setObjectName("CudaFlowToolbar");
  const std::vector<std::pair<const char*, const char*>> proxies{
#include "ProxyList.inc"
  };
  for (const auto& [group, name] : proxies) {
    this->addProxyAction(group, name);
  }
  this->addSeparator();
  this->addAction(new pqCudaFlowReplaceAction(this));
  for (QAction* action : this->actions()) { // so that recorded tests can name the buttons
    this->widgetForAction(action)->setObjectName(action->objectName() + "Button");
  }
  QTimer::singleShot(0, this, &pqCudaFlowToolbar::findRoom);
}

void pqCudaFlowToolbar::findRoom() {
  // A plugin that loads at start lands in a full row. After the first time, the place is the
  // user's.
  constexpr const char* placed = "CudaFlow/ToolbarPlaced";
  pqSettings* settings = pqApplicationCore::instance()->settings();
  auto* window = qobject_cast<QMainWindow*>(this->parentWidget());
  if (window != nullptr && !settings->value(placed).toBool()) {
    window->addToolBar(this);
    settings->setValue(placed, true);
  }
}

void pqCudaFlowToolbar::addProxyAction(const char* group, const char* name) {
  const bool isFilter = qstrcmp(group, "filters") == 0;
  QAction* action = this->addAction(QIcon(QString(":/CudaFlow/Icons/%1.svg").arg(name)), name);
  action->setObjectName(name);
  connect(action, &QAction::triggered, this, [=] {
    if (isFilter) {
      pqFiltersMenuReaction::createFilter(group, name);
    } else {
      pqSourcesMenuReaction::createSource(group, name);
    }
  });

  cudaflow::gui::KeepEnabledState(action, [=]() -> QString {
    vtkSMProxy* prototype = cudaflow::gui::FindPrototype(group, name);
    if (prototype == nullptr) {
      return cudaflow::gui::NotOnServer;
    }
    action->setText(prototype->GetXMLLabel());
    action->setStatusTip(prototype->GetDocumentation()->GetShortHelp());
    const pqActiveObjects& active = pqActiveObjects::instance();
    if (isFilter && active.selection().size() != 1) {
      return tr("Select one input.");
    }
    return isFilter ? cudaflow::gui::WhyUnsuitable(prototype, active.activePort()) : QString();
  });
}
