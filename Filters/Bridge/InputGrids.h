#pragma once

#include "Bridge/PartitionedDataset.h"

namespace cudaflow::bridge {

/// What a filter makes of an input that is not one regular grid.
enum class MeshUse : std::uint8_t {
  /// It takes only grids, each on its own.
  None,
  /// It takes grids each on its own, and anything else as an explicit mesh.
  UnlessGrids,
  /// The same for a few grids. Many are a mesh, or each would cost a pass over all samples.
  UnlessFewGrids,
  Always,
  /// As Always, with the 2-D cells even if there are 3-D ones.
  Surface
};

struct BlockChoice {
  MeshUse Use = MeshUse::None;
  /// Unless null, blocks that fail this are left out if any passes, as the solids beside a fluid
  /// are.
  std::function<bool(vtkDataSet*)> HasField{};
  /// Unless null, each block is taken as this makes it.
  std::function<vtkSmartPointer<vtkDataSet>(vtkDataSet*)> Convert{};
};

/// The grids of an input: one if its blocks or pieces tile a grid, and otherwise one for each, or
/// one explicit mesh.
struct InputGrids {
  /// All ranks call this. Throws Error for an input that it cannot use, or that is empty.
  InputGrids(vtkDataObject* input, Communicator& comm, const BlockChoice& choice = {});

  /// Throws Error if there are several.
  const PartitionedDataset& One() const;
  /// Throws Error if some touch, unless they have the same bounds: a field would go on across them.
  void RequireApart() const;
  /// Throws Error for a grid that is not valid.
  Box Bounds() const;

  std::vector<PartitionedDataset> All;
  std::string WhySeveral;
  /// A warning, if not all blocks have the same arrays.
  std::string LeftOut;

private:
  std::vector<vtkDataSet*> BlocksOf(vtkDataObject* input, MeshUse use);
  std::vector<ArrayInfo> ArraysOf(const std::vector<BlockInfo>& blocks);
  void AddGrids(vtkDataObject* input, std::vector<vtkDataSet*> own, Communicator& comm,
                MeshUse use);

  std::vector<vtkSmartPointer<vtkDataSet>> Converted;
};

} // namespace cudaflow::bridge
