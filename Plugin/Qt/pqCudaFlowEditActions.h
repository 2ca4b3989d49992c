#pragma once

#include "pqCudaFlowReplaceAction.h"

#include <QActionGroup>

/// The plugin's part of the Edit menu.
class pqCudaFlowEditActions : public QActionGroup {
  Q_OBJECT

public:
  explicit pqCudaFlowEditActions(QObject* parent) : QActionGroup(parent) {
    this->addAction(new pqCudaFlowReplaceAction(this));
  }
};
