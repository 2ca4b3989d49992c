#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QPointer>

class QAbstractButton;
class pqPipelineSource;
class vtkObject;

/// Lets the status bar's abort button, and the Escape key, stop the plugin's filters. ParaView 5
/// has the button, but never enables it and reads no input while a filter runs.
///
/// A remote server hears nothing from its client during an update, so it cannot be stopped.
class pqCudaFlowAbortBehavior : public QObject {
  Q_OBJECT

public:
  using QObject::QObject;

  void onStartup();
  void onShutdown() {}

protected:
  bool eventFilter(QObject* target, QEvent* event) override;

private:
  void watch(pqPipelineSource* source);
  void onStart();
  void onProgress(vtkObject* filter, unsigned long event, void* fraction);

  QElapsedTimer Running;
  QPointer<QAbstractButton> Button;
  bool AbortAsked = false;
};
