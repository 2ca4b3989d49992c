#include "pqCudaFlowMissingValueWidget.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>

namespace {

constexpr double AutomaticValue = 1e299;

} // namespace

pqCudaFlowMissingValueWidget::pqCudaFlowMissingValueWidget(vtkSMProxy* proxy,
                                                           vtkSMProperty* property, QWidget* parent)
    : pqPropertyWidget(proxy, parent), Box(new QComboBox(this)) {
  this->Box->setObjectName("ComboBox");
  this->Box->setEditable(true);
  this->Box->setInsertPolicy(QComboBox::NoInsert);
  this->Box->addItems({tr("Automatic"), tr("None")});
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->addWidget(this->Box);

  this->addPropertyLink(this, "values", SIGNAL(valuesChanged()), property);
  const auto finish = [this] {
    this->setValues(this->values()); // shows what was understood
    Q_EMIT this->valuesChanged();
  };
  connect(this->Box, qOverload<int>(&QComboBox::activated), this, finish);
  connect(this->Box->lineEdit(), &QLineEdit::editingFinished, this, finish);
  connect(this->Box->lineEdit(), &QLineEdit::textEdited, this, &pqPropertyWidget::changeAvailable);
}

QVariantList pqCudaFlowMissingValueWidget::values() const {
  QVariantList list;
  for (const QString& word : this->Box->currentText().simplified().split(' ')) {
    bool isNumber = false;
    const double number = word.toDouble(&isNumber);
    if (word.compare(tr("None"), Qt::CaseInsensitive) != 0) {
      list.append(isNumber ? number : AutomaticValue);
    }
  }
  return list;
}

void pqCudaFlowMissingValueWidget::setValues(const QVariantList& values) {
  QStringList words;
  for (const QVariant& value : values) {
    words.append(value.toDouble() == AutomaticValue ? tr("Automatic") : value.toString());
  }
  this->Box->setEditText(words.isEmpty() ? tr("None") : words.join(' '));
}
