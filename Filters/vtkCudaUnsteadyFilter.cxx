#include "vtkCudaUnsteadyFilter.h"

#include "Bridge/Attributes.h"
#include "Bridge/Geometry.h"
#include "Bridge/Selection.h"
#include "Bridge/TimeSteps.h"
#include "Unsteady/Swarm.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>

using namespace cudaflow;

namespace {

/// What a slice's views point to.
struct SliceOwner {
  vtkSmartPointer<vtkDataSet> Data;
  bridge::ArrayImporter Importer;
};

} // namespace

FlowSeries vtkCudaUnsteadyFilter::SeriesOf(vtkInformation* input,
                                           bridge::SampledArrays* attributes) {
  const auto sliceOf = [this, attributes](vtkDataObject* step) {
    vtkDataSet* data = bridge::RequireGrid(step);
    const auto owner = std::make_shared<SliceOwner>();
    owner->Data = vtk::TakeSmartPointer(data->NewInstance());
    owner->Data->ShallowCopy(data);
    Grid grid = this->GridOf(data, OPEN);
    const bridge::ChosenVectors chosen = this->FindVectors(data, grid, owner->Importer);
    FlowSlice slice{
        this->DomainOf(data, std::move(grid), vtkDataSetAttributes::HIDDENCELL, owner->Importer),
        chosen.Vectors,
        {},
        owner};
    if (attributes != nullptr) {
      bridge::SampledArrays arrays = bridge::ArraysAlongLines(
          data, chosen, static_cast<cudaflow::Interpolation>(this->GetInterpolation()));
      arrays.SortByName();
      this->WarnOfUnsupportedArrays(arrays.Unsupported);
      slice.Attributes = arrays.Requests(owner->Importer);
      attributes->Follow(arrays);
    }
    return slice;
  };
  FlowSeries series{bridge::TimesOf(input), {}};
  series.Load = [=, times = series.Times](int index) {
    if (times.size() < 2) {
      return sliceOf(vtkDataObject::GetData(input));
    }
    try {
      return sliceOf(bridge::PullStep(input, times, index));
    } catch (const Error& error) {
      throw Error("The step at time ", times[index], " cannot be used. ", error.what());
    }
  };
  return series;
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
