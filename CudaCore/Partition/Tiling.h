#pragma once

#include "Mesh/Grid.h"
#include "Partition/ArrayExtent.h"

namespace cudaflow {

/// Cells of a grid that one rank works on.
struct Block {
  bool operator==(const Block& other) const { return Cells == other.Cells && Rank == other.Rank; }

  IndexBox Cells;
  int Rank = 0;
};

/// How a grid came: in pieces that may overlap, on any ranks. Every rank knows all of it.
class Tiling {
public:
  /// In cells. An axis of one point counts as one cell.
  struct Piece {
    IndexBox Held;
    /// Without its ghost cells.
    IndexBox Own;
    int Rank = 0;
  };

  /// A cell belongs to the first piece that owns it.
  struct Tile {
    IndexBox Cells;
    /// The number of its piece among all, and among those of its rank.
    int Piece;
    int PieceOnRank;
  };

  /// The pieces come in the order of their ranks.
  Tiling(const Vec3i& points, std::vector<Piece> pieces);

  const std::vector<Piece>& Pieces() const { return All; }
  const std::vector<Tile>& Tiles() const { return Parts; }
  int RankOf(const Tile& tile) const { return All[tile.Piece].Rank; }
  bool HasHoles() const;

  /// The nodes of some cells.
  IndexBox NodesOf(const IndexBox& cells, Association association) const;
  /// An extent for each tile. Together they have each node once.
  std::vector<ArrayExtent> Sources(Association association) const;
  /// The arrays for a rank's Sources, from those of its pieces.
  std::vector<const void*> SourceArrays(int rank, const std::vector<const void*>& ofPieces) const;
  /// An extent for each piece, with all its nodes.
  std::vector<ArrayExtent> Targets(Association association) const;

  /// One for each rank whose tiles make a box, and otherwise one for each tile.
  std::vector<Block> Blocks() const;

private:
  Vec3i Points;
  std::vector<Piece> All;
  std::vector<Tile> Parts;
};

} // namespace cudaflow
