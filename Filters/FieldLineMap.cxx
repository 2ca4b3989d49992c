#include "Analyses/FieldLineMap.h"
#include "Analyses/Streamlines.h"
#include "Bridge/ArrayExport.h"
#include "Bridge/Geometry.h"
#include "Bridge/Ranks.h"
#include "Filter.h"
#include "Shared/Tracer.h"

#include <vtkCompositeDataSet.h>
#include <vtkInformationDoubleVectorKey.h>
#include <vtkInformationIntegerVectorKey.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudaflow {
namespace {

class FieldLineMapFilter final : public Filter {
public:
  explicit FieldLineMapFilter(const FieldLineMapProperties& properties) : Properties(properties) {}

  void RequestInformation(const Request& request) override {
    for (vtkInformationKey* key : std::initializer_list<vtkInformationKey*>{
             vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), vtkDataObject::ORIGIN(),
             vtkDataObject::SPACING(), vtkDataObject::DIRECTION()}) {
      request.Output->CopyEntry(request.Input(1), key);
    }
  }

  void RequestUpdateExtent(const Request& request) override {
    bridge::RequestFlowAndSeeds(request.Algorithm);
  }

  void Execute(Update& update) override {
    update.RequireOneRank();
    Tracer tracer(update, Properties);
    tracer.Options.EndPointsOnly = true;
    bridge::ShallowCopy(update.InputData(1), update.OutputData());
    const auto meshes = vtkCompositeDataSet::GetDataSets<vtkDataSet>(update.OutputData());
    TraceJob job = tracer.Job({}, false);
    ParticleTally tally;
    Index seeds = 0;
    for (vtkDataSet* mesh : meshes) {
      job.Seeds = tracer.SeedsOf(mesh);
      seeds += job.Seeds.Tuples;
      update.RunOnDevice(EstimateCost(job).Repeated(2), [&](Context& context) {
        FieldLineMap map = MapFieldLines(context, job);
        tally.Merge(map.Tally);
        for (auto& [name, array] : map.Arrays) {
          mesh->GetPointData()->AddArray(bridge::Export(std::move(array), name));
        }
      });
      mesh->GetPointData()->SetActiveScalars("SquashingFactor");
    }
    job.Seeds.Tuples = seeds;
    tracer.Report(job, tally);
    // A slice is often larger than the data, and its points outside simply get NaN.
    if (tally.Steps == 0) {
      tracer.WarnOfMissingLines(job, tally, 0);
    }
  }

private:
  const FieldLineMapProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(FieldLineMapProperties& properties) {
  return std::make_unique<FieldLineMapFilter>(properties);
}

} // namespace cudaflow
