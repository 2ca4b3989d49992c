#pragma once

#include <pqPropertyWidget.h>

#include <QVariantList>

class QComboBox;

/// Shows the list in MissingValue as Automatic, None, or the numbers that the user types.
class pqCudaFlowMissingValueWidget : public pqPropertyWidget {
  Q_OBJECT
  Q_PROPERTY(QVariantList values READ values WRITE setValues NOTIFY valuesChanged)

public:
  pqCudaFlowMissingValueWidget(vtkSMProxy* proxy, vtkSMProperty* property,
                               QWidget* parent = nullptr);

  QVariantList values() const;
  void setValues(const QVariantList& values);

Q_SIGNALS:
  void valuesChanged();

private:
  QComboBox* Box;
};
