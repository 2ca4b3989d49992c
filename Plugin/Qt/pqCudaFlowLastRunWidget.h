#pragma once

#include <pqPropertyWidget.h>

class QFormLayout;
class vtkSMPropertyGroup;

/// Shows a filter's LastRun property, which is fetched from the server after each update.
class pqCudaFlowLastRunWidget : public pqPropertyWidget {
  Q_OBJECT

public:
  pqCudaFlowLastRunWidget(vtkSMProxy* proxy, vtkSMPropertyGroup* group, QWidget* parent = nullptr);

private Q_SLOTS:
  void refresh();

private:
  QFormLayout* Rows;
};
