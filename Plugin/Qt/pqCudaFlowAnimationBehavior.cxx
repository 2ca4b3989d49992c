#include "pqCudaFlowAnimationBehavior.h"

#include <pqApplicationCore.h>
#include <pqRepresentation.h>
#include <pqServerManagerModel.h>
#include <pqView.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <QElapsedTimer>
#include <QTimer>

#include <algorithm>
#include <memory>
#include <string_view>

namespace {

bool isMoving(pqRepresentation* representation) {
  vtkSMProxy* proxy = representation->getProxy();
  if (!representation->isVisible() || proxy->GetProperty("FlowSpeed") == nullptr) {
    return false;
  }
  return std::string_view(vtkSMPropertyHelper(proxy, "Representation").GetAsString()) == "Flow" &&
         vtkSMPropertyHelper(proxy, "FlowSpeed").GetAsDouble() != 0;
}

} // namespace

void pqCudaFlowAnimationBehavior::onStartup() {
  const pqServerManagerModel* model = pqApplicationCore::instance()->getServerManagerModel();
  connect(model, &pqServerManagerModel::viewAdded, this, &watch);
  for (pqView* view : model->findItems<pqView*>()) {
    watch(view);
  }
}

void pqCudaFlowAnimationBehavior::watch(pqView* view) {
  auto* next = new QTimer(view);
  next->setSingleShot(true);
  connect(next, &QTimer::timeout, view, &pqView::render);
  const auto frame = std::make_shared<QElapsedTimer>();
  frame->start();
  connect(view, &pqView::beginRender, next, [frame] { frame->start(); });
  connect(view, &pqView::endRender, next, [view, next, frame] {
    const QList<pqRepresentation*> shown = view->getRepresentations();
    if (std::any_of(shown.begin(), shown.end(), isMoving)) {
      // At most 60 frames a second, and half of the time stays with the user.
      const auto taken = static_cast<int>(frame->elapsed());
      next->start(std::max(16 - taken, taken));
    }
  });
}
