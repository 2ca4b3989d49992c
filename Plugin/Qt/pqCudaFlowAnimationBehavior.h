#pragma once

#include <QObject>

class pqView;

/// Renders a view again and again while it shows a Flow representation whose particles move.
class pqCudaFlowAnimationBehavior : public QObject {
  Q_OBJECT

public:
  using QObject::QObject;

  void onStartup();
  void onShutdown() {}

private:
  static void watch(pqView* view);
};
