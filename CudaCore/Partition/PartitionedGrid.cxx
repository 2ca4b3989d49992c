#include "Partition/PartitionedGrid.h"

#include "Partition/BlockSet.h"

namespace cudaflow {

PartitionedGrid PartitionedGrid::Whole(const DataSet& data) {
  const Grid& grid = data.Space.Geometry;
  const IndexBox cells{{}, grid.Size(Association::Cells)};
  return {grid,
          data.Fields,
          std::make_shared<Tiling>(grid.Size(), std::vector<Tiling::Piece>{{cells, cells}}),
          {data}};
}

std::vector<const void*> PartitionedGrid::SourceArrays(int rank, std::size_t field) const {
  std::vector<const void*> arrays(Pieces.size());
  std::transform(Pieces.begin(), Pieces.end(), arrays.begin(),
                 [&](const DataSet& piece) { return piece.Fields[field].Array.Values.Data; });
  return Layout->SourceArrays(rank, arrays);
}

void PartitionedGrid::RequireTuples(int rank) const {
  auto data = Pieces.begin();
  for (const Tiling::Piece& piece : Layout->Pieces()) {
    if (piece.Rank == rank || !IsDistributed) {
      for (const Field& field : (data++)->Fields) {
        cudaflow::RequireTuples(field.Array, Layout->NodesOf(piece.Held, field.At).Size());
      }
    }
  }
}

double PartitionedGrid::BytesToUpload() const {
  // All ranks must come to the same estimate, and none knows what the others have cached.
  const bool isJoined = !IsDistributed && !IsOnePiece() && Cache != nullptr && Cache->Blocks;
  const std::vector<Field>& fields = isJoined ? Cache->Blocks->Mine.begin()->second.Fields : Fields;
  double bytes = 0;
  for (std::size_t f = 0; f < fields.size() && !IsDistributed; ++f) {
    bytes += FirstAlike(fields, f) == f ? cudaflow::BytesToUpload(fields[f].Array) : 0;
  }
  return bytes;
}

} // namespace cudaflow
