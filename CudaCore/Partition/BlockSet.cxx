#include "Partition/BlockSet.h"

#include "Partition/Redistribution.h"

#include <algorithm>

namespace cudaflow {
namespace {

template <class AnyMesh>
auto& FlagsOn(AnyMesh& mesh, Association association) {
  return association == Association::Points ? mesh.BlankPoints : mesh.BlankCells;
}

/// Changes whenever the blocks would. Empty if that cannot be told.
std::vector<std::uint64_t> SignatureOf(const PartitionedGrid& data) {
  bool isKnown = true;
  std::vector<std::uint64_t> signature{data.Fields.size()};
  const auto add = [&](const ArrayView& array) {
    isKnown = isKnown && (array.Tuples == 0 || array.Identity.Owner != nullptr);
    signature.insert(signature.end(),
                     {array.Identity.Version, reinterpret_cast<std::uintptr_t>(array.Values.Data)});
  };
  for (const DataSet& piece : data.Pieces) {
    add(piece.Space.BlankPoints.Flags);
    add(piece.Space.BlankCells.Flags);
    for (const Field& field : piece.Fields) {
      add(field.Array);
    }
  }
  for (const Tiling::Piece& piece : data.Layout->Pieces()) {
    for (const Vec3i& corner : {piece.Held.Low, piece.Held.High, piece.Own.Low, piece.Own.High}) {
      signature.insert(signature.end(), corner.Values, corner.Values + 3);
    }
  }
  for (const Axis& axis : data.Geometry.Axes) {
    signature.push_back(axis.IsPeriodic() ? 1 : 0);
  }
  return isKnown ? signature : std::vector<std::uint64_t>{};
}

/// The number on its rank of the piece that is this block and its halo, or -1.
int PieceThatIs(const Tiling& layout, const Block& block, const Grid& held) {
  const Vec3i first = MakeVec<3>([&](int a) { return held.Axes[a].HeldPoints().First; });
  for (const Tiling::Tile& tile : layout.Tiles()) {
    const IndexBox points = layout.NodesOf(layout.Pieces()[tile.Piece].Held, Association::Points);
    if (Block{tile.Cells, layout.RankOf(tile)} == block &&
        points == IndexBox{first, first + held.Size()}) {
      return tile.PieceOnRank;
    }
  }
  return -1;
}

} // namespace

Grid GridHolding(Grid whole, const IndexBox& cells, int halo) {
  for (int a = 0; a < 3; ++a) {
    Axis& axis = whole.Axes[a];
    const Index reach = Index{halo} + (axis.IsPeriodic() ? 2 : 0); // for the cell across the seam
    Index first = cells.Low[a] - reach;
    Index end = cells.High[a] + 1 + reach;
    if (!axis.IsPeriodic()) {
      first = Max<Index>(first, 0);
      end = Min<Index>(end, axis.Points);
    }
    axis.Held.reset();
    if (end - first < axis.Points) {
      axis.Held = {static_cast<int>(first < 0 ? first + axis.Points : first),
                   static_cast<int>(end - first)};
    }
  }
  return whole;
}

ArrayExtent ExtentOf(const Grid& held, Association association, int rank) {
  std::array<std::vector<int>, 3> nodes;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = held.Axes[a];
    const HeldRange range{axis.HeldPoints().First, axis.Points, 0, 0};
    // As in a whole grid, the cell across a seam has the value of the last one.
    const int last = Max(0, axis.Points - (association == Association::Points ? 1 : 2));
    for (int slot = 0, slots = held.Size(association)[a]; slot < slots; ++slot) {
      nodes[a].push_back(Min(range.PointIn(slot), last));
    }
  }
  return ArrayExtent::Listing(nodes, rank);
}

std::shared_ptr<const BlockSet> BlockSet::Of(Context& context, const PartitionedGrid& data,
                                             int halo, const BlockSet* like) {
  halo = Max(halo, like != nullptr ? like->Halo : 0);
  const auto make = [&] {
    return std::make_shared<BlockSet>(context, data,
                                      like != nullptr ? like->All : data.Layout->Blocks(), halo);
  };
  if (data.IsOnePiece()) {
    return make();
  }
  BlockCache unkept;
  BlockCache& cache = data.Cache != nullptr ? *data.Cache : unkept;
  const std::vector<std::uint64_t> signature = SignatureOf(data);
  const bool serves = cache.Blocks && !signature.empty() && signature == cache.Signature &&
                      cache.Blocks->Halo >= halo;
  if (data.IsDistributed ? context.Ranks().Any(!serves) : !serves) {
    cache = {};
    cache = {signature, make(), data.Pieces.size()};
  }
  return cache.Blocks;
}

BlockSet::BlockSet(Context& context, const PartitionedGrid& data, std::vector<Block> blocks,
                   int halo)
    : All(std::move(blocks)), Halo(halo) {
  const int rank = context.Ranks().Rank();
  data.RequireTuples(rank);
  if (data.IsOnePiece()) {
    Mine[0] = data.Pieces[0];
    return;
  }
  for (int number = 0; number < static_cast<int>(All.size()); ++number) {
    if (All[number].Rank == rank) {
      Mine[number] = {{GridHolding(data.Geometry, All[number].Cells, halo)}, data.Fields};
    }
  }
  for (const Association association : {Association::Points, Association::Cells}) {
    FillFields(context, data, association);
    FillFlags(context, data, association);
  }
}

BlockSet::~BlockSet() {
  for (const HostArray& copy : Copies) {
    device_cache::Forget(copy.Memory.get());
  }
}

ArrayView BlockSet::Keep(HostArray array) {
  ArrayView view = Copies.emplace_back(std::move(array)).View();
  view.Identity = {view.Values.Data, 1};
  return view;
}

void BlockSet::FillFields(Context& context, const PartitionedGrid& data, Association association) {
  std::vector<int> inPlace;
  std::vector<ArrayExtent> targets;
  for (const Block& block : All) {
    const Grid held = GridHolding(data.Geometry, block.Cells, Halo);
    if (inPlace.emplace_back(PieceThatIs(*data.Layout, block, held)) < 0) {
      targets.push_back(ExtentOf(held, association, block.Rank));
    }
  }
  const Redistribution redistribution(context.Ranks(), data.Layout->Sources(association), targets);
  for (std::size_t f = 0; f < data.Fields.size(); ++f) {
    if (data.Fields[f].At != association) {
      continue;
    }
    const std::size_t first = FirstAlike(data.Fields, f);
    std::vector<HostArray> made;
    if (first == f) {
      made = redistribution.Make(context, data.SourceArrays(context.Ranks().Rank(), f),
                                 data.Fields[f].Array);
    }
    auto next = made.begin();
    for (auto& [number, block] : Mine) {
      ArrayView& array = block.Fields[f].Array;
      if (first < f) {
        array = block.Fields[first].Array;
      } else if (inPlace[number] >= 0) {
        array = data.Pieces[inPlace[number]].Fields[f].Array;
      } else {
        array = Keep(std::move(*next++));
      }
    }
  }
}

/// If any piece has flags, every block gets them: a grid with none is sampled in another way, which
/// rounds differently.
void BlockSet::FillFlags(Context& context, const PartitionedGrid& data, Association association) {
  Communicator& comm = context.Ranks();
  std::vector<const void*> sources;
  Index bits = 0;
  for (const DataSet& piece : data.Pieces) {
    sources.push_back(FlagsOn(piece.Space, association).Flags.Values.Data);
    bits = Max<Index>(bits, FlagsOn(piece.Space, association).Bits);
  }
  if (bits = comm.Maximum(bits); bits == 0) {
    return;
  }
  std::vector<ArrayExtent> targets;
  targets.reserve(All.size());
  for (const Block& block : All) {
    targets.push_back(
        ExtentOf(GridHolding(data.Geometry, block.Cells, Halo), association, block.Rank));
  }
  std::vector<HostArray> made = Redistribution(comm, data.Layout->Sources(association), targets)
                                    .Make(context, data.Layout->SourceArrays(comm.Rank(), sources),
                                          {{nullptr, ScalarType::UInt8}});
  auto next = made.begin();
  for (auto& [number, block] : Mine) {
    FlagsOn(block.Space, association) = {Keep(std::move(*next++)), static_cast<std::uint8_t>(bits)};
  }
}

JoinedGrid::JoinedGrid(Context& context, const PartitionedGrid& data)
    : Blocks(BlockSet::Of(context, data, UsualHalo)) {
  static_cast<DataSet&>(*this) = Blocks->Mine.at(0);
  Space.Geometry = data.Geometry;
}

} // namespace cudaflow
