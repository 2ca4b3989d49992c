/**
 * @class   vtkSMCudaFlowInitializationHelper
 * @brief   make a new filter's defaults right, however a script orders its calls
 *
 * ParaView takes defaults such as lengths and seeds from the input as the filter is made, even if
 * that has not been updated, or is not there yet. This updates it first, or waits for it.
 */

#pragma once

#include "vtkCudaFlowServerManagerModule.h" // for the export macro

#include <vtkSMProxyInitializationHelper.h>

class VTKCUDAFLOWSERVERMANAGER_EXPORT vtkSMCudaFlowInitializationHelper
    : public vtkSMProxyInitializationHelper {
public:
  static vtkSMCudaFlowInitializationHelper* New();
  vtkTypeMacro(vtkSMCudaFlowInitializationHelper, vtkSMProxyInitializationHelper);

  void PostInitializeProxy(vtkSMProxy* filter, vtkPVXMLElement* hint, vtkMTimeType start) override;

protected:
  vtkSMCudaFlowInitializationHelper() = default;
  ~vtkSMCudaFlowInitializationHelper() override = default;

private:
  vtkSMCudaFlowInitializationHelper(const vtkSMCudaFlowInitializationHelper&) = delete;
  void operator=(const vtkSMCudaFlowInitializationHelper&) = delete;
};
