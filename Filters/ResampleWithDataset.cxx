#include "Bridge/Blanking.h"
#include "Filter.h"
#include "Shared/Resampler.h"

#include <vtkCellData.h>
#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudaflow {
namespace {

/// The first input is the destination, and the second the source.
class ResampleWithDatasetFilter final : public Filter {
public:
  explicit ResampleWithDatasetFilter(const ResampleWithDatasetProperties& properties)
      : Properties(properties) {}

  void RequestInformation(const Request& request) override {
    // The destination's time steps are there already, and stay if the source has none.
    vtkInformation* source = request.Input(1);
    using Pipeline = vtkStreamingDemandDrivenPipeline;
    if (source->Has(Pipeline::TIME_STEPS()) != 0 || source->Has(Pipeline::TIME_RANGE()) != 0) {
      request.Output->CopyEntry(source, Pipeline::TIME_STEPS());
      request.Output->CopyEntry(source, Pipeline::TIME_RANGE());
    }
  }

  void RequestUpdateExtent(const Request& request) override {
    bridge::RequestHalo(request.Input(1));
  }

  void Execute(Update& update) override {
    if (!Properties.ComputeTolerance && !(Properties.Tolerance >= 0)) {
      throw Error("Tolerance must be 0 or more, but is ", Properties.Tolerance, '.');
    }
    Resampler resampler(
        update, {update, Properties, bridge::MeshUse::UnlessGrids, Boundary::Clamp, 1}, Properties,
        {Properties.MarkBlankPointsAndCells, Properties.CategoricalData,
         Properties.PassPartialArrays,
         Properties.ComputeTolerance ? std::nullopt : std::optional(Properties.Tolerance),
         Properties.SnapToCellWithClosestPoint});

    vtkDataObject* destination = update.InputData();
    vtkDataObject* output = update.OutputData();
    std::vector<vtkSmartPointer<vtkDataSet>> results;
    if (auto* blocks = vtkCompositeDataSet::SafeDownCast(destination)) {
      auto* outputBlocks = vtkCompositeDataSet::SafeDownCast(output);
      outputBlocks->CopyStructure(blocks);
      const auto place = vtk::TakeSmartPointer(blocks->NewIterator());
      for (place->InitTraversal(); place->IsDoneWithTraversal() == 0; place->GoToNextItem()) {
        if (auto* block = vtkDataSet::SafeDownCast(place->GetCurrentDataObject())) {
          const auto result = vtk::TakeSmartPointer(block->NewInstance());
          PassDestination(update, block, results.emplace_back(result));
          outputBlocks->SetDataSet(place, result);
        }
      }
    } else if (auto* mesh = vtkDataSet::SafeDownCast(destination)) {
      PassDestination(update, mesh, results.emplace_back(vtkDataSet::SafeDownCast(output)));
    } else {
      throw Error("The destination is a ", destination->GetClassName(),
                  ", which has no points. Choose a mesh, or apply Table To Points first.");
    }

    // A rank with fewer blocks than the others must still answer for its part of the source.
    for (const Index most = update.Ranks.Maximum(static_cast<Index>(results.size()));
         static_cast<Index>(results.size()) < most;) {
      results.emplace_back(vtkSmartPointer<vtkPolyData>::New());
    }

    bridge::SampleCounts counts;
    for (vtkDataSet* result : results) {
      counts.Merge({result->GetNumberOfPoints(), resampler.Sample(result)});
    }
    resampler.Report(update.Ranks.AllReduce(counts));
  }

private:
  void PassDestination(const Update& update, vtkDataSet* destination, vtkDataSet* output) const {
    output->CopyStructure(destination);
    if (!update.Ranks.IsSerial()) {
      bridge::PassGhosts(destination, output);
    }
    if (Properties.PassPointArrays) {
      output->GetPointData()->PassData(destination->GetPointData());
    }
    if (Properties.PassCellArrays) {
      output->GetCellData()->PassData(destination->GetCellData());
    }
    if (Properties.PassFieldArrays) {
      output->GetFieldData()->PassData(destination->GetFieldData());
    } else {
      output->GetFieldData()->Initialize(); // the pipeline has passed it already
    }
  }

  const ResampleWithDatasetProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(ResampleWithDatasetProperties& properties) {
  return std::make_unique<ResampleWithDatasetFilter>(properties);
}

} // namespace cudaflow
