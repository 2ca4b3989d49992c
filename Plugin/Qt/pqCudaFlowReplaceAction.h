#pragma once

#include <QAction>

/// Puts the plugin's filter in the place of the selected one of ParaView's, as one undo step.
class pqCudaFlowReplaceAction : public QAction {
  Q_OBJECT

public:
  explicit pqCudaFlowReplaceAction(QObject* parent);
};
