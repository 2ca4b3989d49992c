#pragma once

#include "Base/Error.h"
#include "Bridge/BlockInfo.h"
#include "Partition/Tiling.h"

#include <vtkDataSet.h>
#include <vtkSmartPointer.h>

namespace cudaflow::bridge {

/// Blocks, as the pieces of one grid.
struct BlockFit {
  /// The grid, with no arrays.
  vtkSmartPointer<vtkDataSet> Shape;
  Tiling Layout;
};

/// Says why some blocks are not one grid, as a clause.
class BlocksDoNotFit : public Error {
public:
  using Error::Error;
};

/// Throws BlocksDoNotFit.
BlockFit FitTogether(const std::vector<BlockInfo>& blocks);

} // namespace cudaflow::bridge
