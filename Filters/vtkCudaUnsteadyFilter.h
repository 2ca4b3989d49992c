/**
 * @class   vtkCudaUnsteadyFilter
 * @brief   base of the filters that carry particles through their input's time steps
 *
 * Particles take fourth-order Runge-Kutta steps in time, and the velocity is linear in time between
 * the input's steps. Those are pulled through the pipeline during the update, and at most three are
 * held at once. An input with no time steps is a steady flow.
 */

#pragma once

#include "vtkCudaSamplingFilter.h"

namespace cudaflow {
struct FlowSeries;
struct Schedule;
namespace bridge {
class SampledArrays;
}
} // namespace cudaflow

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaUnsteadyFilter : public vtkCudaSamplingFilter {
public:
  vtkTypeMacro(vtkCudaUnsteadyFilter, vtkCudaSamplingFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// The longest step of the integrator. With 0, the default, the fastest point of the flow crosses
  /// one cell in a step.
  vtkSetMacro(TimeStep, double);
  vtkGetMacro(TimeStep, double);
  ///@}

protected:
  vtkCudaUnsteadyFilter() = default;
  ~vtkCudaUnsteadyFilter() override = default;

#ifndef __VTK_WRAP__
  /// The input's steps. Unless `attributes` is null, they have the arrays that go along lines, and
  /// it gets their names. For `times`, see bridge::SeriesOf.
  cudaflow::FlowSeries SeriesOf(vtkInformation* input, const cudaflow::Schedule& schedule,
                                std::vector<double>& times,
                                cudaflow::bridge::SampledArrays* attributes);

  cudaflow::Schedule ScheduleFor(double start, double end);
#endif

private:
  vtkCudaUnsteadyFilter(const vtkCudaUnsteadyFilter&) = delete;
  void operator=(const vtkCudaUnsteadyFilter&) = delete;

  double TimeStep = 0;
};
