#include "Bridge/GridOutput.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Geometry.h"
#include "Bridge/Selection.h"
#include "Field/Ranges.h"
#include "Partition/Redistribution.h"

#include <vtkCompositeDataSet.h>
#include <vtkDataSetAttributes.h>

#include <algorithm>
#include <map>

namespace cudaflow::bridge {

std::vector<GridOutput> GridOutput::In(vtkDataObject* input, const InputGrids& grids,
                                       vtkDataObject* output) {
  std::multimap<vtkDataObject*, vtkDataObject*> copies; // a composite may hold a block twice
  if (input->IsA("vtkCompositeDataSet") != 0 ||
      std::any_of(grids.All.begin(), grids.All.end(),
                  [](const PartitionedDataset& grid) { return !grid.Blocks().empty(); })) {
    ShallowCopy(input, output);
    const auto blocks = vtkCompositeDataSet::GetDataSets<vtkDataObject>(input);
    const auto outputBlocks = vtkCompositeDataSet::GetDataSets<vtkDataObject>(output);
    for (std::size_t b = 0; b < blocks.size(); ++b) {
      copies.emplace(blocks[b], outputBlocks[b]);
    }
  }

  std::vector<GridOutput> outputs;
  for (const PartitionedDataset& grid : grids.All) {
    GridOutput& entry = outputs.emplace_back(GridOutput{&grid, {}, output});
    for (vtkDataSet* block : grid.Blocks()) {
      entry.Blocks.push_back(
          vtkDataSet::SafeDownCast(copies.extract(copies.lower_bound(block)).mapped()));
    }
    if (grids.All.size() > 1) {
      entry.Figures = entry.Blocks.empty() ? nullptr : entry.Blocks.front();
    }
  }
  return outputs;
}

void GridOutput::AddArray(Context& context, HostArray result,
                          const std::vector<ArrayExtent>& layout, Association association,
                          const char* name, vtkDataArray* model) const {
  std::vector<HostArray> parts;
  if (Source->IsOnePiece()) {
    parts.push_back(std::move(result));
  } else {
    parts = Redistribution(context.Ranks(), layout, Source->Layout().Targets(association))
                .Make(context, {result.Memory.get()}, result.View());
    for (HostArray& part : parts) {
      MeasureRangesOnHost(context, part);
    }
  }
  for (std::size_t b = 0; b < Blocks.size(); ++b) {
    AttributesOf(Blocks[b], association)
        ->AddArray(model != nullptr ? ExportLike(std::move(parts[b]), model)
                                    : Export(std::move(parts[b]), name));
  }
}

void GridOutput::SetActive(Association association, const char* name, int role) const {
  for (vtkDataSet* block : Blocks) {
    AttributesOf(block, association)->SetActiveAttribute(name, role);
  }
}

void GridOutput::AddFigure(const char* name, const std::vector<double>& values) const {
  if (Figures != nullptr) {
    bridge::AddFigure(Figures, name, values);
  }
}

} // namespace cudaflow::bridge
