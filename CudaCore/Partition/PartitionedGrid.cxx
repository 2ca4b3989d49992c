#include "Partition/PartitionedGrid.h"

#include "Partition/BlockSet.h"
#include "Runtime/Settings.h"
#include "Runtime/ThreadPool.h"

namespace cudaflow {

PartitionedGrid PartitionedGrid::Whole(const DataSet& data) {
  const Grid& grid = data.Space.Geometry;
  const IndexBox cells{{}, grid.Size(Association::Cells)};
  return {grid,
          data.Fields,
          std::make_shared<Tiling>(grid.Size(), std::vector<Tiling::Piece>{{cells, cells}}),
          {data},
          false,
          nullptr,
          data.Space.Explicit};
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
    if (!Explicit && (piece.Rank == rank || !IsDistributed)) {
      for (const Field& field : (data++)->Fields) {
        cudaflow::RequireTuples(field.Array, Layout->NodesOf(piece.Held, field.At).Size());
      }
    }
  }
}

Tolerance PartitionedGrid::ProbeTolerance() const {
  return Explicit ? Tolerance{0, 1e-3}
                  : Tolerance{Geometry.ProbeTolerance()}; // as vtkProbeFilter's
}

Tolerance PartitionedGrid::SeedTolerance() const {
  if (!Explicit) {
    return {Geometry.SeedTolerance()};
  }
  // On a surface it is vtkStreamTracer's, as a seed on a curve is off its facets.
  return {Explicit->Cells->IsSurface ? 0.0032 * Geometry.Diagonal() : 0, 1e-3};
}

CostEstimate PartitionedGrid::WithCostOfMesh(CostEstimate work) const {
  if (!Explicit) {
    return work;
  }
  const auto cells = static_cast<double>(Explicit->Count(Association::Cells));
  if (!Explicit->IsReadyOn(nullptr)) { // all threads build it, unless it is small
    const double seconds = 1e-6 * Max(cells / CpuThreads(), Min(cells, 16384.0));
    work.CpuThreadSeconds += seconds * Clamp<double>(work.Parallelism, 1, CpuThreads());
  }
  if (const Gpu* gpu = Gpu::IfOpen(GetSettings().GpuIndex);
      gpu == nullptr || !Explicit->IsReadyOn(gpu)) {
    work.GpuKernelSeconds += 1.5e-3 + cells * 6e-9;
    work.BusBytes += static_cast<double>(Explicit->Bytes());
  }
  return work;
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
