#pragma once

#include "Partition/PartitionedGrid.h"

#include <map>

namespace cudaflow {

/// The layers of cells that a block has round its own, until a step reaches further. Pieces that
/// come with exactly this many ghost levels are read in place.
constexpr int UsualHalo = 3;

/// The grid, holding these cells and their halo.
Grid GridHolding(Grid whole, const IndexBox& cells, int halo);
/// Of the arrays on such a grid.
ArrayExtent ExtentOf(const Grid& held, Association association, int rank);

/// A grid's data in blocks, each with a halo, on the hosts of their ranks. The pieces of one rank
/// are joined into one block if they make a box.
class BlockSet {
public:
  /// All ranks call this. It has the blocks of `like`, if that is given, and at least its halo.
  static std::shared_ptr<const BlockSet> Of(Context& context, const PartitionedGrid& data, int halo,
                                            const BlockSet* like = nullptr);

  BlockSet(Context& context, const PartitionedGrid& data, std::vector<Block> blocks, int halo);
  BlockSet(const BlockSet&) = delete;
  BlockSet& operator=(const BlockSet&) = delete;
  ~BlockSet();

  /// In the order of their ranks.
  std::vector<Block> All;
  int Halo;
  /// This rank's, by their numbers in All.
  std::map<int, DataSet> Mine;

private:
  void FillFields(Context& context, const PartitionedGrid& data, Association association);
  void FillFlags(Context& context, const PartitionedGrid& data, Association association);
  ArrayView Keep(HostArray array);

  std::vector<HostArray> Copies;
};

/// The last BlockSet of a filter. While the input stays the same, no halo is exchanged again.
struct BlockCache {
  std::vector<std::uint64_t> Signature;
  std::shared_ptr<const BlockSet> Blocks;
  /// Set whenever the blocks are made anew.
  std::size_t PiecesCopied = 0;
};

/// The whole of a grid that is on one rank. A single piece is not copied.
struct JoinedGrid : DataSet {
  JoinedGrid(Context& context, const PartitionedGrid& data);

  std::shared_ptr<const BlockSet> Blocks;
};

} // namespace cudaflow
