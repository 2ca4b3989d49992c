#pragma once

#include "Bridge/InputGrids.h"

namespace cudaflow::bridge {

/// Where the results on one grid go, in an output that has the blocks of its input.
class GridOutput {
public:
  /// Makes `output` a shallow copy of `input`, with blocks of its own. Returns an entry for each
  /// grid.
  static std::vector<GridOutput> In(vtkDataObject* input, const InputGrids& grids,
                                    vtkDataObject* output);

  /// All ranks call this. `layout` says where their results lie in the grid. The array has the
  /// component names and the type of any `model`.
  void AddArray(Context& context, HostArray result, const std::vector<ArrayExtent>& layout,
                Association association, const char* name, vtkDataArray* model = nullptr) const;
  /// Gives an array one of vtkDataSetAttributes' roles.
  void SetActive(Association association, const char* name, int role) const;
  /// To the output's field data, or if it has several grids to this one's block.
  void AddFigure(const char* name, const std::vector<double>& values) const;

  const PartitionedDataset* Source;
  std::vector<vtkDataSet*> Blocks;
  /// Null if this rank has no part of it.
  vtkDataObject* Figures;
};

} // namespace cudaflow::bridge
