#include "pqCudaFlowSeedDragBehavior.h"

#include <pqActiveObjects.h>
#include <pqApplicationCore.h>
#include <pqCoreUtilities.h>
#include <pqInteractivePropertyWidgetAbstract.h>
#include <pqOutputPort.h>
#include <pqPipelineSource.h>
#include <pqPropertiesPanel.h>
#include <pqServerManagerModel.h>
#include <pqUndoStack.h>
#include <pqView.h>
#include <vtkCallbackCommand.h>
#include <vtkNew.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkPVDataSetAttributesInformation.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <QElapsedTimer>

#include <algorithm>
#include <limits>

namespace {

constexpr double LongestFrameSeconds = 0.25;
/// A guess. Once a drag has had a frame, the time of that counts too.
constexpr double SecondsToShowAPoint = 2e-8;

pqPropertiesPanel* propertiesPanel() {
  const QWidget* window = pqCoreUtilities::mainWidget();
  return window != nullptr ? window->findChild<pqPropertiesPanel*>("propertiesPanel") : nullptr;
}

double pointCount(pqPipelineSource* filter) {
  return static_cast<double>(filter->getOutputPort(0)->getDataInformation()->GetNumberOfPoints());
}

/// The longest phase of the filter's last update, which may have run on a server.
double updateSeconds(pqPipelineSource* filter) {
  vtkPVArrayInformation* phases = filter->getOutputPort(0)
                                      ->getDataInformation()
                                      ->GetFieldDataInformation()
                                      ->GetArrayInformation("CudaFlowSeconds");
  return phases != nullptr ? phases->GetComponentRange(0)[1]
                           : std::numeric_limits<double>::infinity();
}

} // namespace

void pqCudaFlowSeedDragBehavior::onStartup() {
  // Queued, as the panel makes its widgets on these same signals.
  connect(&pqActiveObjects::instance(), &pqActiveObjects::sourceChanged, this,
          [this] { QTimer::singleShot(0, this, [this] { this->watchWidgets(); }); });
  connect(pqApplicationCore::instance()->getServerManagerModel(),
          &pqServerManagerModel::dataUpdated, this,
          [this] { QTimer::singleShot(0, this, [this] { this->watchWidgets(); }); });
  this->NextUpdate.setSingleShot(true);
  connect(&this->NextUpdate, &QTimer::timeout, this, &pqCudaFlowSeedDragBehavior::applyAndRender);
}

void pqCudaFlowSeedDragBehavior::watchWidgets() {
  using Widget = pqInteractivePropertyWidgetAbstract;
  using Self = pqCudaFlowSeedDragBehavior;
  if (propertiesPanel() == nullptr) {
    return;
  }
  for (Widget* widget : propertiesPanel()->findChildren<Widget*>()) {
    connect(widget, &Widget::startInteraction, this, &Self::onStartInteraction,
            Qt::UniqueConnection);
    connect(widget, &Widget::interaction, this, &Self::onInteraction, Qt::UniqueConnection);
    connect(widget, &Widget::endInteraction, this, &Self::onEndInteraction, Qt::UniqueConnection);
  }
}

void pqCudaFlowSeedDragBehavior::onStartInteraction() {
  pqPipelineSource* filter = pqActiveObjects::instance().activeSource();
  // The seeds are a proxy of their own, which the filter uses.
  vtkSMProxy* seeds = qobject_cast<pqPropertyWidget*>(this->sender())->proxy();
  const bool areOurSeeds =
      filter != nullptr && filter->getProxy()->GetProperty("LastRun") != nullptr &&
      vtkSMPropertyHelper(filter->getProxy(), "Source", true).GetAsProxy() == seeds;
  this->Filter = areOurSeeds && !propertiesPanel()->canApply() ? filter : nullptr;
  this->NextUpdate.setInterval(0);
}

void pqCudaFlowSeedDragBehavior::onInteraction() {
  if (this->isQuick() && !this->NextUpdate.isActive()) {
    this->NextUpdate.start();
  }
}

void pqCudaFlowSeedDragBehavior::onEndInteraction() {
  this->NextUpdate.stop();
  // The widget has yet to tell the panel of its last change.
  QTimer::singleShot(0, this, [this] {
    if (this->HasUndoSet) {
      this->applyAndRender();
      END_UNDO_SET();
    }
    this->HasUndoSet = false;
    this->Filter = nullptr;
  });
}

bool pqCudaFlowSeedDragBehavior::isQuick() const {
  if (this->Filter == nullptr) {
    return false;
  }
  const double guess = updateSeconds(this->Filter) + SecondsToShowAPoint * pointCount(this->Filter);
  return std::max(guess, 1e-3 * this->NextUpdate.interval()) < LongestFrameSeconds;
}

void pqCudaFlowSeedDragBehavior::applyAndRender() {
  if (!this->isQuick()) {
    return;
  }
  if (!this->HasUndoSet) { // one for the whole drag
    BEGIN_UNDO_SET(tr("Move Seeds"));
    this->HasUndoSet = true;
  }
  QElapsedTimer frame;
  frame.start();
  // A warning would open a window under the mouse. The panel's Last Run has it too.
  auto* algorithm = vtkObject::SafeDownCast(this->Filter->getProxy()->GetClientSideObject());
  const vtkNew<vtkCallbackCommand> silence;
  algorithm != nullptr ? algorithm->AddObserver(vtkCommand::WarningEvent, silence) : 0;
  propertiesPanel()->apply();
  if (pqView* view = propertiesPanel()->view()) {
    view->forceRender();
  }
  algorithm != nullptr ? algorithm->RemoveObserver(silence) : void();
  // At least half of the time stays with the mouse.
  this->NextUpdate.setInterval(static_cast<int>(frame.elapsed()));
}
