#pragma once

#include "Bridge/PartitionedDataset.h"

namespace cudaflow::bridge {

/// The grids of an input: one if its blocks or pieces tile a grid, and otherwise one for each.
struct InputGrids {
  /// All ranks call this. Throws Error for an input that has anything but grids, or nothing.
  InputGrids(vtkDataObject* input, Communicator& comm);

  /// Throws Error if there are several.
  const PartitionedDataset& One() const;
  /// Throws Error if some touch, unless they have the same bounds: a field would go on across them.
  void RequireApart() const;
  /// Throws Error for a grid that is not valid.
  Grid::Box Bounds() const;

  std::vector<PartitionedDataset> All;
  std::string WhySeveral;
  /// A warning, if not all blocks have the same arrays.
  std::string LeftOut;
};

} // namespace cudaflow::bridge
