#pragma once

#include "Field/ResidentField.h"
#include "Partition/Tiling.h"
#include "Runtime/DeviceChoice.h"

namespace cudaflow {

struct BlockCache;

/// A grid with its fields, as every algorithm is given it: in one piece or many, on any ranks.
/// An explicit mesh is one piece, which every rank has.
/// Algorithms reach the values through Bricks, a Redistribution or a JoinedGrid.
struct PartitionedGrid {
  /// One piece, on this rank alone.
  static PartitionedGrid Whole(const DataSet& data);

  bool IsOnePiece() const { return !IsDistributed && Pieces.size() == 1; }
  /// The values of a field in this rank's tiles, as Redistribution takes them.
  std::vector<const void*> SourceArrays(int rank, std::size_t field) const;
  /// Throws Error unless each array has as many tuples as its piece has nodes.
  void RequireTuples(int rank) const;
  /// How far outside a point may lie, and still be sampled.
  Tolerance ProbeTolerance() const;
  /// How far outside a seed may lie, to be moved onto the boundary.
  Tolerance SeedTolerance() const;

  /// Adds the cost of an explicit mesh's search structure, on the sides that do not have it yet.
  CostEstimate WithCostOfMesh(CostEstimate work) const;

  /// What a GPU run would have to upload, as far as is known before any pieces are joined.
  double BytesToUpload() const;

  Grid Geometry;
  /// For their types and associations only, which a rank knows even if it has no piece.
  std::vector<Field> Fields;
  std::shared_ptr<const Tiling> Layout;
  /// This rank's, each with all the fields. Their own geometry is unused.
  std::vector<DataSet> Pieces;
  bool IsDistributed = false;
  /// Unless null, keeps the blocks for the next update.
  BlockCache* Cache = nullptr;
  /// Null for a regular grid.
  std::shared_ptr<const ExplicitMesh> Explicit{};
};

} // namespace cudaflow
