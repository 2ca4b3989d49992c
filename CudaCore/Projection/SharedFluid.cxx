#include "Projection/SharedFluid.h"

#include "Blocks/Tiling.h"

namespace cudaflow {
namespace {

/// 1 at each of a piece's nodes that has no data. Empty if all have.
std::vector<std::uint8_t> BlankNodes(Context& context, const Tiling& layout, const IndexBox& held,
                                     const Domain& piece, Centring centring) {
  const Vec3i points = layout.NodesOf(held, Centring::Points).Size();
  const Vec3i size = layout.NodesOf(held, centring).Size();
  const Blanking hidden{piece.BlankPoints.Flags.Values.As<std::uint8_t>(),
                        piece.BlankCells.Flags.Values.As<std::uint8_t>(), points,
                        piece.BlankPoints.Bits, piece.BlankCells.Bits};
  std::vector<std::uint8_t> blank(hidden.IsEmpty() ? 0 : Volume(size));
  CpuExecutor{context}(static_cast<Index>(blank.size()), [&](Index i) {
    const Vec3i node = NodeAt(size, i);
    const Vec3i opposite = MakeVec<3>([&](int a) { return Min(node[a] + 1, points[a] - 1); });
    blank[i] = centring == Centring::Points
                   ? hidden.FlagsPoint(i)
                   : hidden.FlagsCell(i) || hidden.FlagsCorner(node, opposite);
  });
  return blank;
}

} // namespace

SharedFluid::SharedFluid(Context& context, const ProjectionJob& job, bool wraps) : Job(job) {
  job.Validate();
  const Centring centring = job.Velocity.At;
  const IndexBox whole{{}, job.Space.Geometry.Size(centring)};
  if (!job.Space.Split) {
    Layout = {Window::Over(whole, whole, 0)};
    return;
  }
  Team& team = context.Ranks();
  const Pieces& pieces = *job.Space.Split;
  RequireTuples(pieces, team.Rank());
  Job.Space = {job.Space.Geometry};
  Job.Share =
      std::make_shared<NodeShare>(Stencil(job.Space.Geometry, centring).ShareIn(team, wraps));
  Layout = Job.Share->Windows(whole.High, false);

  const Transfer deal(team, pieces.Layout.Sources(centring), Job.Share->Windows(whole.High, true));
  const auto take = [&](const std::vector<const void*>& sources, const ArrayView& model) {
    return Arrays.emplace_back(std::move(deal.Make(context, sources, model)[0])).View();
  };
  Job.Velocity.Array = take(pieces.SourceArrays(team.Rank(), 0), job.Velocity.Array);
  if (job.Mask) {
    Job.Mask = take(pieces.SourceArrays(team.Rank(), 1), *job.Mask);
  }

  std::vector<std::vector<std::uint8_t>> blanks;
  std::vector<const void*> sources;
  bool anyBlank = false;
  for (const Tiling::Piece& piece : pieces.Layout.Pieces()) {
    if (piece.Rank == team.Rank()) {
      const auto& blank = blanks.emplace_back(BlankNodes(
          context, pieces.Layout, piece.Held, pieces.Mine[blanks.size()].Space, centring));
      sources.push_back(blank.empty() ? nullptr : blank.data());
      anyBlank = anyBlank || !blank.empty();
    }
  }
  if (team.Any(anyBlank)) {
    sources = pieces.Layout.SourceArrays(team.Rank(), sources);
    const ArrayView bytes{{nullptr, ScalarType::UInt8}};
    BlankFlags& flags = centring == Centring::Points ? Job.Space.BlankPoints : Job.Space.BlankCells;
    flags = {take(sources, bytes), 1};
  }
}

} // namespace cudaflow
