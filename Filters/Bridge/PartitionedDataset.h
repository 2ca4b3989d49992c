#pragma once

#include "Bridge/BlockInfo.h"
#include "Bridge/JoinedMesh.h"
#include "Partition/PartitionedGrid.h"

#include <vtkDataSet.h>
#include <vtkSmartPointer.h>

#include <functional>

namespace cudaflow::bridge {

/// One grid or mesh, however it came: whole, as the blocks of a composite, or in pieces on several
/// ranks.
class PartitionedDataset {
public:
  explicit PartitionedDataset(vtkDataSet* whole);
  /// `own` are this rank's among the blocks. Unless they are `joined`, it throws BlocksDoNotFit.
  PartitionedDataset(const std::vector<BlockInfo>& blocks, const std::vector<ArrayInfo>& arrays,
                     std::vector<vtkDataSet*> own, const Communicator& comm,
                     std::optional<JoinedMesh> joined = {});

  /// Of an explicit mesh, its outline.
  Grid Geometry() const;

  /// The names and types of its arrays, and a grid's geometry. Values are in the pieces.
  vtkDataSet* Outline() const { return Shape; }
  /// This rank's blocks, as they came.
  const std::vector<vtkDataSet*>& Blocks() const { return Originals; }
  const Tiling& Layout() const { return *Tiles; }
  bool IsOnePiece() const { return !IsDistributed && Pieces.size() == 1; }

  /// Chooses and imports arrays, in the same way on the outline and on each piece.
  using FieldReader = std::function<std::vector<Field>(vtkDataSet*)>;
  /// The grid for the core. `meshOf` gives a piece's blanking.
  PartitionedGrid Import(Grid geometry, const FieldReader& fieldsOf,
                         const std::function<Mesh(vtkDataSet*)>& meshOf,
                         ArrayImporter& importer) const;

  /// Unset for a regular grid.
  std::optional<JoinedMesh> Joined;

private:
  vtkSmartPointer<vtkDataSet> Shape;
  std::shared_ptr<const Tiling> Tiles;
  std::vector<vtkDataSet*> Originals;
  /// The same, with just the arrays that all blocks have.
  std::vector<vtkSmartPointer<vtkDataSet>> Pieces;
  bool IsDistributed = false;
};

} // namespace cudaflow::bridge
