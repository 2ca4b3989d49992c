#include "Partition/Tiling.h"

#include <utility>

namespace cudaflow {
namespace {

/// Adds what `box` has outside `hole`, as up to six boxes.
void AddRest(IndexBox box, const IndexBox& hole, std::vector<IndexBox>& rest) {
  const IndexBox shared = Overlap(box, hole);
  if (shared.IsEmpty()) {
    rest.push_back(box);
    return;
  }
  for (int a = 0; a < 3; ++a) {
    IndexBox below = box;
    IndexBox above = box;
    box.Low[a] = below.High[a] = shared.Low[a];
    box.High[a] = above.Low[a] = shared.High[a];
    for (const IndexBox& part : {below, above}) {
      if (!part.IsEmpty()) {
        rest.push_back(part);
      }
    }
  }
}

} // namespace

Tiling::Tiling(const Vec3i& points, std::vector<Piece> pieces)
    : Points(points), All(std::move(pieces)) {
  for (int piece = 0, onRank = 0; piece < static_cast<int>(All.size()); ++piece) {
    onRank = piece > 0 && All[piece - 1].Rank == All[piece].Rank ? onRank + 1 : 0;
    std::vector<IndexBox> left(All[piece].Own.IsEmpty() ? 0 : 1, All[piece].Own);
    for (const Tile& earlier : Parts) {
      if (!Overlap(earlier.Cells, All[piece].Own).IsEmpty()) {
        for (const IndexBox& box : std::exchange(left, {})) {
          AddRest(box, earlier.Cells, left);
        }
      }
    }
    for (const IndexBox& box : left) {
      Parts.push_back({box, piece, onRank});
    }
  }
}

bool Tiling::HasHoles() const {
  Index cells = 0;
  for (const Tile& tile : Parts) {
    cells += Volume(tile.Cells.Size());
  }
  return cells < Volume(MakeVec<3>([&](int a) { return Max(1, Points[a] - 1); }));
}

IndexBox Tiling::NodesOf(const IndexBox& cells, Association association) const {
  const int more = association == Association::Points ? 1 : 0;
  return {cells.Low, MakeVec<3>([&](int a) { return Min(cells.High[a] + more, Points[a]); })};
}

std::vector<ArrayExtent> Tiling::Sources(Association association) const {
  std::vector<ArrayExtent> extents;
  for (const Tile& tile : Parts) {
    IndexBox used = NodesOf(tile.Cells, association);
    for (int a = 0; a < 3; ++a) { // the points on a face belong to the tile beyond it
      used.High[a] = used.High[a] < Points[a] ? tile.Cells.High[a] : used.High[a];
    }
    extents.push_back(
        ArrayExtent::Over(NodesOf(All[tile.Piece].Held, association), used, RankOf(tile)));
  }
  return extents;
}

std::vector<const void*> Tiling::SourceArrays(int rank,
                                              const std::vector<const void*>& ofPieces) const {
  std::vector<const void*> arrays;
  for (const Tile& tile : Parts) {
    if (RankOf(tile) == rank) {
      arrays.push_back(ofPieces[tile.PieceOnRank]);
    }
  }
  return arrays;
}

std::vector<ArrayExtent> Tiling::Targets(Association association) const {
  std::vector<ArrayExtent> extents;
  for (const Piece& piece : All) {
    const IndexBox nodes = NodesOf(piece.Held, association);
    extents.push_back(ArrayExtent::Over(nodes, nodes, piece.Rank));
  }
  return extents;
}

std::vector<Block> Tiling::Blocks() const {
  std::vector<Block> blocks;
  for (auto first = Parts.begin(), end = first; first != Parts.end(); first = end) {
    IndexBox bounds;
    Index cells = 0;
    for (; end != Parts.end() && RankOf(*end) == RankOf(*first); ++end) {
      bounds.Merge(end->Cells);
      cells += Volume(end->Cells.Size());
    }
    if (cells == Volume(bounds.Size())) {
      blocks.push_back({bounds, RankOf(*first)});
      continue;
    }
    for (auto tile = first; tile != end; ++tile) {
      blocks.push_back({tile->Cells, RankOf(*tile)});
    }
  }
  return blocks;
}

} // namespace cudaflow
