#include "Solver/LocalFluid.h"

#include "Partition/Tiling.h"

namespace cudaflow {
namespace {

/// 1 at each of a piece's nodes that has no data. Empty if all have.
std::vector<std::uint8_t> BlankNodes(Context& context, const Tiling& layout, const IndexBox& held,
                                     const Mesh& piece, Association association) {
  const Vec3i points = layout.NodesOf(held, Association::Points).Size();
  const Vec3i size = layout.NodesOf(held, association).Size();
  const Blanking hidden{piece.BlankPoints.Flags.Values.As<std::uint8_t>(),
                        piece.BlankCells.Flags.Values.As<std::uint8_t>(), points,
                        piece.BlankPoints.Bits, piece.BlankCells.Bits};
  std::vector<std::uint8_t> blank(hidden.IsEmpty() ? 0 : Volume(size));
  CpuExecutor{context}(static_cast<Index>(blank.size()), [&](Index i) {
    const Vec3i node = NodeAt(size, i);
    const Vec3i opposite = MakeVec<3>([&](int a) { return Min(node[a] + 1, points[a] - 1); });
    blank[i] = association == Association::Points
                   ? hidden.FlagsPoint(i)
                   : hidden.FlagsCell(i) || hidden.FlagsCorner(node, opposite);
  });
  return blank;
}

} // namespace

LocalFluid::LocalFluid(Context& context, const ProjectionJob& job, bool wraps, int reach)
    : Fluid({{job.Data.Geometry}, job.Data.Fields}, job.Options) {
  const PartitionedGrid& data = job.Data;
  const Association association = Velocity.At;
  const IndexBox whole{{}, data.Geometry.Size(association)};
  if (!data.IsDistributed) {
    const JoinedGrid joined(context, data);
    static_cast<Fluid&>(*this) = Fluid(joined, job.Options);
    Joined = joined.Blocks;
    Layout = {ArrayExtent::Over(whole, whole, 0)};
    return;
  }
  Communicator& comm = context.Ranks();
  data.RequireTuples(comm.Rank());
  Share =
      std::make_shared<Subdomain>(Stencil(data.Geometry, association).ShareIn(comm, wraps, reach));
  Layout = Share->Extents(whole.High, false);

  const Redistribution deal(comm, data.Layout->Sources(association),
                            Share->Extents(whole.High, true));
  const auto take = [&](const std::vector<const void*>& sources, const ArrayView& model) {
    return Arrays.emplace_back(std::move(deal.Make(context, sources, model)[0])).View();
  };
  Velocity.Array = take(data.SourceArrays(comm.Rank(), 0), Velocity.Array);
  if (HasMask) {
    Mask = take(data.SourceArrays(comm.Rank(), 1), Mask);
  }
  if (HasOpenings) {
    Openings = take(data.SourceArrays(comm.Rank(), 2), Openings);
  }

  std::vector<std::vector<std::uint8_t>> blanks;
  std::vector<const void*> sources;
  bool anyBlank = false;
  for (const Tiling::Piece& piece : data.Layout->Pieces()) {
    if (piece.Rank == comm.Rank()) {
      const auto& blank = blanks.emplace_back(BlankNodes(
          context, *data.Layout, piece.Held, data.Pieces[blanks.size()].Space, association));
      sources.push_back(blank.empty() ? nullptr : blank.data());
      anyBlank = anyBlank || !blank.empty();
    }
  }
  if (comm.Any(anyBlank)) {
    sources = data.Layout->SourceArrays(comm.Rank(), sources);
    const ArrayView bytes{{nullptr, ScalarType::UInt8}};
    BlankFlags& flags = association == Association::Points ? Space.BlankPoints : Space.BlankCells;
    flags = {take(sources, bytes), 1};
  }
}

} // namespace cudaflow
