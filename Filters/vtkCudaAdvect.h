/**
 * @class   vtkCudaAdvect
 * @brief   carry arrays or dye along a steady or unsteady flow
 *
 * The output is the input, with the chosen arrays carried on from StartTime, and with Dye unless
 * SourceShape is NONE. docs/advect.md has the method.
 */

#pragma once

#include "vtkCudaTransportFilter.h"

#include <limits> // for NaN

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaAdvect : public vtkCudaTransportFilter {
public:
  static vtkCudaAdvect* New();
  vtkTypeMacro(vtkCudaAdvect, vtkCudaTransportFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The arrays to carry; none by default.
  void AddArray(const char* name);
  void ClearArrays();
  ///@}

  ///@{
  /// The times of the first frame and the last. With NaN, the default, they are the input's, or 0
  /// and 1 if it is steady.
  vtkSetMacro(StartTime, double);
  vtkGetMacro(StartTime, double);
  vtkSetMacro(EndTime, double);
  vtkGetMacro(EndTime, double);
  ///@}

  /// What those defaults are. Valid after UpdateInformation.
  vtkGetVector2Macro(InputTimeRange, double);

  ///@{
  /// The number of frames. With 0, the default, they are the input's time steps, or 51 if it has
  /// none.
  vtkSetMacro(NumberOfTimeSteps, int);
  vtkGetMacro(NumberOfTimeSteps, int);
  ///@}

protected:
  vtkCudaAdvect();
  ~vtkCudaAdvect() override;

#ifndef __VTK_WRAP__
  std::vector<double> FrameTimes(vtkInformation* input) override;
  cudaflow::CostEstimate Prepare(vtkInformation* input, const std::vector<double>& times) override;
  void Start(cudaflow::Context& context) override;
  void GoTo(cudaflow::Context& context, vtkInformation* input, double time) override;
  void Export(cudaflow::Context& context, vtkDataSet* input, vtkDataObject* output) override;
  void Forget() override;
#endif

private:
  vtkCudaAdvect(const vtkCudaAdvect&) = delete;
  void operator=(const vtkCudaAdvect&) = delete;

  std::vector<std::string> Arrays;
  double StartTime = std::numeric_limits<double>::quiet_NaN();
  double EndTime = std::numeric_limits<double>::quiet_NaN();
  double InputTimeRange[2] = {0, 1};
  int NumberOfTimeSteps = 0;

  struct State;
  std::unique_ptr<State> Kept;
};
