#include "vtkCudaUnsteadyFilter.h"

#include "Bridge/Attributes.h"
#include "Bridge/Failure.h"
#include "Bridge/Selection.h"
#include "Bridge/TimeSteps.h"
#include "Particles/ParticleTracer.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>

using namespace cudaflow;

FlowSeries vtkCudaUnsteadyFilter::SeriesOf(vtkInformation* input, const Schedule& schedule,
                                           std::vector<double>& times,
                                           bridge::SampledArrays* attributes) {
  const bridge::TimeSpan span{schedule.Start, schedule.End, schedule.TimeStep,
                              bridge::ProgressOf(this)};
  return bridge::SeriesOf(
      input, this->Ranks(), span, times, [this, input, attributes](bridge::HeldStep& step) {
        this->Warn(step.Source.LeftOut);
        this->FindFillValues(input, step.Source, step.Importer, true);
        bridge::SampledArrays arrays;
        FlowSlice slice = this->FlowOn(step.Source.One(), step.Importer,
                                       attributes != nullptr ? &arrays : nullptr, true);
        if (attributes != nullptr) {
          attributes->Follow(arrays);
        }
        return slice;
      });
}

Schedule vtkCudaUnsteadyFilter::ScheduleFor(double start, double end) {
  return {start,
          end,
          this->TimeStep,
          static_cast<cudaflow::Interpolation>(this->GetInterpolation()),
          {}};
}

void vtkCudaUnsteadyFilter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "TimeStep: " << this->TimeStep << "\n";
}
