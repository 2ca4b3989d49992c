#pragma once

#include <pqPropertyWidgetDecorator.h>

/// Keeps Component X, Y and Z under Advanced, unless the input has no vectors or one is in use.
class pqCudaFlowComponentsDecorator : public pqPropertyWidgetDecorator {
  Q_OBJECT

public:
  pqCudaFlowComponentsDecorator(vtkPVXMLElement* config, pqPropertyWidget* parent);

  bool canShowWidget(bool showAdvanced) const override;
};
