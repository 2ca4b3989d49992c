#pragma once

#include <QToolBar>

/// A button for each of the plugin's filters, enabled when the selected data suits it.
class pqCudaFlowToolbar : public QToolBar {
  Q_OBJECT

public:
  explicit pqCudaFlowToolbar(QWidget* parent = nullptr);

private:
  void addProxyAction(const char* group, const char* name);
  void findRoom();
};
