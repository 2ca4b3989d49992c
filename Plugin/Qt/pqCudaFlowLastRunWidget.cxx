#include "pqCudaFlowLastRunWidget.h"

#include <pqCoreUtilities.h>
#include <pqTimer.h>
#include <vtkCommand.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <QFormLayout>
#include <QLabel>

pqCudaFlowLastRunWidget::pqCudaFlowLastRunWidget(vtkSMProxy* proxy, vtkSMPropertyGroup* /*group*/,
                                                 QWidget* parent)
    : pqPropertyWidget(proxy, parent), Rows(new QFormLayout(this)) {
  this->Rows->setContentsMargins(0, 0, 0, 0);
  this->Rows->setVerticalSpacing(2);

  // The server cannot answer until the whole update is over.
  auto* later = new pqTimer(this);
  later->setSingleShot(true);
  connect(later, &pqTimer::timeout, this, &pqCudaFlowLastRunWidget::refresh);
  pqCoreUtilities::connect(proxy, vtkCommand::UpdateDataEvent, later, SLOT(start()));
  this->refresh();
}

void pqCudaFlowLastRunWidget::refresh() {
  vtkSMProxy* filter = this->proxy();
  vtkSMProperty* lastRun = filter->GetProperty("LastRun");
  filter->UpdatePropertyInformation(lastRun);
  const QString report = QString::fromUtf8(vtkSMPropertyHelper(lastRun).GetAsString()).trimmed();

  while (this->Rows->rowCount() > 0) {
    this->Rows->removeRow(0);
  }
  for (const QString& line : (report.isEmpty() ? tr("Device\tNot run yet") : report).split('\n')) {
    const QString label = line.section('\t', 0, 0);
    auto* value = new QLabel(line.section('\t', 1), this);
    value->setObjectName(QString(label).remove(' '));
    value->setTextFormat(Qt::PlainText);
    value->setTextInteractionFlags(Qt::TextSelectableByMouse);
    value->setWordWrap(true);
    this->Rows->addRow(label, value);
  }
}
