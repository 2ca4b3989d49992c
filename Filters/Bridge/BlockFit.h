#pragma once

#include "Blocks/Tiling.h"
#include "Bridge/BlockSurvey.h"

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
class Misfit : public Error {
public:
  using Error::Error;
};

/// Throws Misfit.
BlockFit FitTogether(const std::vector<BlockSurvey>& blocks);

} // namespace cudaflow::bridge
