#include "vtkCudaSeedSource.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Failure.h"
#include "Bridge/Geometry.h"
#include "Bridge/PartitionedDataset.h"
#include "Bridge/Ranks.h"
#include "Bridge/Selection.h"
#include "Field/Ranges.h"

#include <vtkDemandDrivenPipeline.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkPolyData.h>

using namespace cudaflow;

int vtkCudaSeedSource::ModifyRequest(vtkInformation* request, int /*when*/) {
  if (request->Has(vtkDemandDrivenPipeline::REQUEST_INFORMATION()) != 0) {
    bridge::GuardChoices(this);
  }
  return 1;
}

int vtkCudaSeedSource::FillInputPortInformation(int /*port*/, vtkInformation* info) {
  info->Set(INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  info->Set(INPUT_IS_OPTIONAL(), 1); // ParaView makes a tracer's seed types before its input
  return 1;
}

int vtkCudaSeedSource::RequestUpdateExtent(vtkInformation* /*request*/,
                                           vtkInformationVector** inputs,
                                           vtkInformationVector* /*outputs*/) {
  // Not the superclass's exact extent, which would crop a series that grows, for the tracer too.
  bridge::RequestWholeGrid(inputs[0]->GetInformationObject(0));
  return 1;
}

int vtkCudaSeedSource::RequestData(vtkInformation* /*request*/, vtkInformationVector** inputs,
                                   vtkInformationVector* outputs) {
  vtkDataObject* data = vtkDataObject::GetData(inputs[0]);
  if (data == nullptr) {
    return 1;
  }
  const std::unique_ptr<CommunicatorBackend> backend =
      bridge::BackendFor(outputs->GetInformationObject(0));
  Communicator comm(backend.get());
  const std::string failure = bridge::FailureOf([&] {
    comm.RunCollectively([&] {
      const bridge::Grids grids = bridge::PartitionedDataset::In(data, comm);
      Context host(nullptr, bridge::ProgressOf(this), &comm);
      HostArray seeds = this->Place(host, grids.One(), bridge::GridOf(grids.One().Shape(), {}));
      MeasureRangesOnHost(host, seeds);
      if (comm.Rank() == 0) {
        vtkPolyData::GetData(outputs)->SetPoints(bridge::ExportPoints(std::move(seeds)));
      }
    });
  });
  if (!failure.empty() && comm.Rank() == 0) {
    vtkErrorMacro(<< failure);
  }
  return 1; // or the tracer would keep the lines of the last seeds
}
