#include "pqCudaFlowAbortBehavior.h"

#include "vtkCudaAlgorithm.h"

#include <pqApplicationCore.h>
#include <pqCoreUtilities.h>
#include <pqPipelineSource.h>
#include <pqProgressManager.h>
#include <pqServerManagerModel.h>
#include <vtkCommand.h>
#include <vtkSMProxy.h>
#include <vtkWeakPointer.h>

#include <QAbstractButton>
#include <QApplication>
#include <QKeyEvent>
#include <QTimer>

void pqCudaFlowAbortBehavior::onStartup() {
  connect(pqApplicationCore::instance()->getServerManagerModel(),
          &pqServerManagerModel::sourceAdded, this, &pqCudaFlowAbortBehavior::watch);
  connect(pqApplicationCore::instance()->getProgressManager(), &pqProgressManager::progressEndEvent,
          this, [] { pqApplicationCore::instance()->getProgressManager()->setEnableAbort(false); });
}

void pqCudaFlowAbortBehavior::watch(pqPipelineSource* source) {
  if (auto* filter = vtkCudaAlgorithm::SafeDownCast(source->getProxy()->GetClientSideObject())) {
    filter->AddObserver(vtkCommand::StartEvent, this, &pqCudaFlowAbortBehavior::onStart);
    filter->AddObserver(vtkCommand::ProgressEvent, this, &pqCudaFlowAbortBehavior::onProgress);
  }
}

void pqCudaFlowAbortBehavior::onStart() {
  // During a drag, the filter for events would swallow the release of the button.
  QApplication::mouseButtons() == Qt::NoButton ? this->Running.start() : this->Running.invalidate();
}

void pqCudaFlowAbortBehavior::onProgress(vtkObject* filter, unsigned long /*event*/,
                                         void* /*fraction*/) {
  constexpr int quickMilliseconds = 300; // nobody aborts sooner
  if (!this->AbortAsked && this->Running.isValid() && this->Running.hasExpired(quickMilliseconds)) {
    if (this->Button == nullptr) {
      this->Button = pqCoreUtilities::mainWidget()->findChild<QAbstractButton*>("AbortButton");
    }
    pqApplicationCore::instance()->getProgressManager()->setEnableAbort(true);
    // Timers and sockets would start renders and other updates in the middle of this one.
    qApp->installEventFilter(this);
    QApplication::processEvents(QEventLoop::X11ExcludeTimers | QEventLoop::ExcludeSocketNotifiers);
    qApp->removeEventFilter(this);
  }
  if (this->AbortAsked) {
    // One Apply updates a pipeline several times, so the request holds until ParaView is idle.
    const vtkWeakPointer<vtkAlgorithm> algorithm = vtkAlgorithm::SafeDownCast(filter);
    algorithm->SetAbortExecuteAndUpdateTime();
    QTimer::singleShot(0, this, [this, algorithm] {
      this->AbortAsked = false;
      if (algorithm != nullptr) {
        algorithm->AbortExecuteOff();
      }
    });
  }
}

bool pqCudaFlowAbortBehavior::eventFilter(QObject* /*target*/, QEvent* event) {
  if (event->type() == QEvent::MouseButtonPress && this->Button != nullptr) {
    const QPoint pointer = this->Button->mapFromGlobal(QCursor::pos());
    this->AbortAsked = this->AbortAsked || this->Button->rect().contains(pointer);
  } else if (event->type() == QEvent::KeyPress) {
    this->AbortAsked = this->AbortAsked || static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
  }
  // Any other input could change the pipeline under the running filter.
  const bool isInput = dynamic_cast<QInputEvent*>(event) != nullptr ||
                       event->type() == QEvent::Shortcut || event->type() == QEvent::Close ||
                       event->type() == QEvent::Drop;
  if (event->type() == QEvent::Close) {
    event->ignore();
  }
  return isInput;
}
