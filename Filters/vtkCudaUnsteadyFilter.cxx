#include "vtkCudaUnsteadyFilter.h"

#include "Bridge/Attributes.h"
#include "Bridge/Selection.h"
#include "Bridge/TimeSteps.h"
#include "Unsteady/Swarm.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>

using namespace cudaflow;

FlowSeries vtkCudaUnsteadyFilter::SeriesOf(vtkInformation* input,
                                           bridge::SampledArrays* attributes) {
  return bridge::SeriesOf(input, [this, attributes](bridge::HeldStep& step) {
    vtkDataSet* data = step.Data;
    Grid grid = this->GridOf(data, OPEN);
    const bridge::ChosenVectors chosen = this->FindVectors(data, grid, step.Importer);
    FlowSlice slice{
        this->DomainOf(data, std::move(grid), vtkDataSetAttributes::HIDDENCELL, step.Importer),
        chosen.Vectors};
    if (attributes != nullptr) {
      bridge::SampledArrays arrays = bridge::ArraysAlongLines(
          data, chosen, static_cast<cudaflow::Interpolation>(this->GetInterpolation()));
      arrays.SortByName();
      this->WarnOfUnsupportedArrays(arrays.Unsupported);
      slice.Attributes = arrays.Requests(step.Importer);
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
