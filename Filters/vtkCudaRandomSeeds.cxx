#include "vtkCudaRandomSeeds.h"

#include "Analyses/Seeds.h"
#include "Base/Error.h"
#include "Bridge/FillValues.h"
#include "Bridge/Fluid.h"
#include "Bridge/PartitionedDataset.h"
#include "Bridge/Selection.h"

#include <vtkDataArray.h>
#include <vtkObjectFactory.h>

using namespace cudaflow;

vtkStandardNewMacro(vtkCudaRandomSeeds);

HostArray vtkCudaRandomSeeds::Place(Context& context, const bridge::PartitionedDataset& input,
                                    const Grid& grid) {
  SeedScatter scatter{this->NumberOfPoints, static_cast<std::uint64_t>(this->RandomSeed)};
  bridge::ArrayImporter importer;
  const auto maskOn = [&](vtkDataSet* data) {
    const bridge::ChosenArray mask =
        bridge::FindChosenScalars(data, this->GetInputArrayInformation(0), "Mask");
    return Field{importer.View(mask.Array), mask.At};
  };
  if (bridge::IsChosen(this->GetInputArrayInformation(0))) {
    bridge::ArrayMonitor monitor;
    monitor.BeginUpdate(true);
    bridge::FindFillValues({{input}, {}, {}}, {this->GetInputAlgorithm()}, context.Ranks(), monitor,
                           importer);
    scatter.Mask = maskOn(input.Data());
    scatter.InMask = {this->MaskThreshold, this->InvertMask};
    scatter.Split = input.Split([&](vtkDataSet* piece) { return DataSet{{}, {maskOn(piece)}}; });
  }
  HostArray seeds = ScatterSeeds(context, grid, scatter);
  if (seeds.Tuples == 0) {
    throw Error(
        "There is nowhere to put seeds: the mask is not ", bridge::Describe(scatter.InMask),
        " throughout any cell. Change Mask Threshold or Invert Mask, or choose another Mask.");
  }
  return seeds;
}

void vtkCudaRandomSeeds::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "NumberOfPoints: " << this->NumberOfPoints << "\n";
  os << indent << "RandomSeed: " << this->RandomSeed << "\n";
  os << indent << "MaskThreshold: " << this->MaskThreshold << "\n";
  os << indent << "InvertMask: " << this->InvertMask << "\n";
}
