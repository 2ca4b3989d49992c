#pragma once

#include <QObject>
#include <QPointer>
#include <QTimer>

class pqPipelineSource;

/// Applies a filter again and again while its seed widget is dragged, as long as that is quick and
/// the panel has no other change waiting.
class pqCudaFlowSeedDragBehavior : public QObject {
  Q_OBJECT

public:
  using QObject::QObject;

  void onStartup();
  void onShutdown() {}

private:
  void watchWidgets();
  void onStartInteraction();
  void onInteraction();
  void onEndInteraction();
  bool isQuick() const;
  void applyAndRender();

  /// Null unless a drag is being followed.
  QPointer<pqPipelineSource> Filter;
  QTimer NextUpdate;
  bool HasUndoSet = false;
};
