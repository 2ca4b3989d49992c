#include "Partition/Bricks.h"

#include "Partition/Redistribution.h"
#include "Runtime/Settings.h"

#include <numeric>
#include <set>

namespace cudaflow {
namespace {

/// Into how many bricks a block is cut along each axis.
Vec3i PartsOf(const Grid& grid, const IndexBox& cells, int halo, const Capacity& room) {
  const Vec3i whole = GridHolding(grid, cells, halo).Size();
  for (Vec3i parts{1, 1, 1};;) {
    const Vec3i own = MakeVec<3>([&](int a) { return DivideUp(cells.Size()[a], parts[a]); });
    const Vec3i size = MakeVec<3>([&](int a) {
      const Index reach = Index{halo} + (grid.Axes[a].IsPeriodic() ? 2 : 0);
      return static_cast<int>(Min<Index>(whole[a], own[a] + 1 + 2 * reach));
    });
    if (room.Takes(size)) {
      return parts;
    }
    // Rows stay long, as they are copied one by one.
    const auto urgency = [&](int a) { return std::pair(size[a] > room.Sides[a], own[a]); };
    int longest = 2;
    for (int a = 1; a >= 0; --a) {
      longest = urgency(a) > urgency(longest) ? a : longest;
    }
    if (own[longest] <= halo) {
      throw GpuOutOfMemory("The GPU has no room for a brick of the field with ", halo,
                           " layers of cells round it. Take shorter steps, or fewer arrays.");
    }
    ++parts[longest];
  }
}

/// Grows some of a block's cells within the block until their grid has this size.
IndexBox GrownTo(const Vec3i& size, const Grid& grid, IndexBox cells, const IndexBox& block,
                 int halo) {
  for (int a = 0; a < 3; ++a) {
    while (GridHolding(grid, cells, halo).Size()[a] < size[a] &&
           cells.Size()[a] < block.Size()[a]) {
      cells.High[a] < block.High[a] ? ++cells.High[a] : --cells.Low[a];
    }
  }
  return cells;
}

} // namespace

Capacity Capacity::Of(const Context& context, const PartitionedGrid& data, std::size_t fields,
                      int copies) {
  // In a series, a later slice may be the first with flags.
  const bool hasFlags =
      copies > 1 || std::any_of(data.Pieces.begin(), data.Pieces.end(), [](const DataSet& piece) {
        return piece.Space.BlankPoints.Bits != 0 || piece.Space.BlankCells.Bits != 0;
      });
  Capacity room;
  std::size_t nodeBytes = hasFlags ? 2 : 0;
  for (std::size_t f = 0; f < fields; ++f) {
    const ArrayView& array = data.Fields[f].Array;
    nodeBytes += FirstAlike(data.Fields, f) == f ? DeviceTupleBytes(array) : 0;
    room.Merge({Infinity, context.OnGpu() ? MostNodes(*context.GetGpu(), array) : AnySize});
  }
  room.Nodes = context.Budget.FieldBytes / copies / Max(1.0, static_cast<double>(nodeBytes));
  return room;
}

bool NeedsPaging(const PartitionedGrid& data, std::size_t fields) {
  const Context device(Gpu::IfOpen(GetSettings().GpuIndex));
  return !data.Explicit && !data.IsDistributed &&
         !Capacity::Of(device, data, fields).Takes(data.Geometry.Size());
}

Bricks::Bricks(Context& context, PartitionedGrid data, std::size_t fields, int copies,
               const Bricks* like)
    : Bricks(std::move(data), context.Ranks().Rank()) {
  const bool isWhole =
      like != nullptr
          ? like->IsWhole()
          : Source.Explicit ||
                (!Source.IsDistributed &&
                 Capacity::Of(context, Source, FieldCount, copies).Takes(Source.Geometry.Size()));
  if (!isWhole) {
    if (std::any_of(Source.Fields.begin(), Source.Fields.end(),
                    [](const Field& field) { return field.Array.OnGpu; })) {
      throw Error(
          "The field lies on the GPU, which has no room for a second copy of it. Move it to "
          "the host, from where it can be paged through.");
    }
    FieldCount = fields;
    Room = like != nullptr
               ? like->Room
               : context.Ranks().AllReduce(Capacity::Of(context, Source, fields, copies));
    HostBlocks.reset(new Bricks(Source, OwnRank)); // NOLINT(modernize-make-unique): it is private
  }
  SetBlocks(
      context,
      BlockSet::Of(context, Source, UsualHalo, like != nullptr ? like->Blocks.get() : nullptr),
      isWhole);
}

void Bricks::Widen(Context& context) {
  Resident.clear();
  SetBlocks(context, BlockSet::Of(context, Source, 2 * Blocks->Halo, Blocks.get()), false);
}

void Bricks::SetBlocks(Context& context, std::shared_ptr<const BlockSet> blocks, bool isWhole) {
  Resident.clear();
  Blocks = std::move(blocks);
  if (isWhole) {
    List = {{Blocks->All.front(), 0}};
    Visit(context, 0);
    return;
  }
  Context host = context.OnHost();
  Space = Outline.emplace(host, Mesh{Source.Geometry}).View<double>(0);
  Cut();
  if (HostBlocks) {
    HostBlocks->SetBlocks(host, Blocks, !Source.IsDistributed);
  }
}

void Bricks::Cut() {
  const Grid& grid = Source.Geometry;
  List.clear();
  double nodesHere = 0;
  for (int parent = 0; parent < static_cast<int>(Blocks->All.size()); ++parent) {
    const auto& [cells, rank] = Blocks->All[parent];
    const Vec3i parts = PartsOf(grid, cells, Blocks->Halo, Room);
    const auto corner = [&, &cells = cells](const Vec3i& part) {
      return cells.Low + MakeVec<3>([&](int a) {
               return static_cast<int>(FirstOfShare(cells.Size()[a], part[a], parts[a]));
             });
    };
    Vec3i largest{};
    for (Index number = 0; number < Volume(parts); ++number) {
      const Vec3i part = NodeAt(parts, number);
      List.push_back({{{corner(part), corner(part + Vec3i{1, 1, 1})}, rank}, parent});
      const Vec3i size = GridHolding(grid, List.back().Cells, Blocks->Halo).Size();
      largest = MakeVec<3>([&](int a) { return Max(largest[a], size[a]); });
    }
    // With one size, each brick can take the last one's texture.
    for (auto brick = List.end() - Volume(parts); brick != List.end() && rank == OwnRank; ++brick) {
      brick->Held = GrownTo(largest, grid, brick->Cells, cells, Blocks->Halo);
      nodesHere += static_cast<double>(Volume(largest));
    }
  }
  IsPaged = nodesHere > Room.Nodes;
  MapCells();
}

void Bricks::MapCells() {
  const Vec3i cells = Source.Geometry.Size(Association::Cells);
  for (int a = 0; a < 3; ++a) {
    std::vector<int>& zones = Zones[a];
    zones.assign(cells[a] + 1, 0); // the cell across a seam goes with the last
    for (const Brick& brick : List) {
      zones[brick.Cells.Low[a]] = brick.Cells.Low[a] > 0 ? 1 : 0;
    }
    std::partial_sum(zones.begin(), zones.end(), zones.begin());
    ZoneCounts[a] = zones.back() + 1;
  }
  Owners.resize(Volume(ZoneCounts));
  for (int number = 0; number < Count(); ++number) {
    const IndexBox& box = List[number].Cells;
    const Vec3i first = MakeVec<3>([&](int a) { return Zones[a][box.Low[a]]; });
    const Vec3i size = MakeVec<3>([&](int a) { return Zones[a][box.High[a] - 1] + 1 - first[a]; });
    for (Index zone = 0; zone < Volume(size); ++zone) {
      Owners[Offset(ZoneCounts, first + NodeAt(size, zone))] = number;
    }
  }
}

std::vector<int> Bricks::NeighbourRanks() const {
  const auto areNear = [&](const IndexBox& one, const IndexBox& other) {
    bool near = true;
    for (int a = 0; a < 3; ++a) {
      const Axis& axis = Source.Geometry.Axes[a];
      const int gap = Max(one.Low[a] - other.High[a], other.Low[a] - one.High[a]);
      const int span = Max(one.High[a], other.High[a]) - Min(one.Low[a], other.Low[a]);
      near = near && (axis.IsPeriodic() ? Min(gap, axis.Cells() - span) : gap) <= Blocks->Halo + 2;
    }
    return near;
  };
  std::set<int> ranks;
  for (const auto& own : Blocks->Mine) {
    for (const Block& other : Blocks->All) {
      if (other.Rank != OwnRank && areNear(Blocks->All[own.first].Cells, other.Cells)) {
        ranks.insert(other.Rank);
      }
    }
  }
  return {ranks.begin(), ranks.end()};
}

int Bricks::Find(const Vec3d& position) const {
  const Vec3i cell = Space.IsUniform ? Space.Uniform.Locate(Space.Uniform.ToIndex(position)).Lo
                                     : Space.Locate(position).Lo;
  return Owners[Offset(ZoneCounts, MakeVec<3>([&](int a) { return Zones[a][cell[a]]; }))];
}

DataSet Bricks::Extract(Context& context, const Brick& brick,
                        std::vector<HostArray>& copies) const {
  DataSet data = Blocks->Mine.at(brick.Parent);
  data.Fields.resize(FieldCount);
  const Grid block = GridHolding(Source.Geometry, Blocks->All[brick.Parent].Cells, Blocks->Halo);
  // Blocks may be those of an earlier update, in which the grid lay elsewhere.
  const Grid& grid = data.Space.Geometry = GridHolding(Source.Geometry, brick.Held, Blocks->Halo);
  if (grid.Size() == block.Size()) {
    return data;
  }
  const auto extract = [&](const ArrayView& array, Association association) {
    RequireTuples(array, block.Size(association));
    const Redistribution redistribution(Communicator(), {ExtentOf(block, association, 0)},
                                        {ExtentOf(grid, association, 0)});
    return copies
        .emplace_back(std::move(
            redistribution.Make(context, {array.Values.Data}, array, context.GetGpu())[0]))
        .View();
  };
  const std::vector<Field> fields = data.Fields;
  for (std::size_t f = 0; f < fields.size(); ++f) {
    const std::size_t first = FirstAlike(fields, f);
    data.Fields[f].Array =
        first < f ? data.Fields[first].Array : extract(fields[f].Array, fields[f].At);
  }
  for (const auto& [blank, association] : {std::pair(&data.Space.BlankPoints, Association::Points),
                                           std::pair(&data.Space.BlankCells, Association::Cells)}) {
    blank->Flags = blank->Flags.Tuples > 0 ? extract(blank->Flags, association) : ArrayView{};
  }
  return data;
}

std::optional<DataSet> Bricks::BlockRound(const std::vector<Vec3d>& positions) const {
  const Grid& grid = Source.Geometry;
  IndexBox cells;
  for (const Vec3d& position : positions) {
    const Vec3i cell = Space.Locate(position).Lo;
    cells.Merge({cell, cell + Vec3i{1, 1, 1}});
  }
  const Vec3i slack{1, 1, 1}; // of the halo, which leaves a cell for rounding and one for the cubic
  for (auto [number, block] : Blocks->Mine) {
    const IndexBox& own = Blocks->All[number].Cells;
    block.Space.Geometry = GridHolding(grid, own, Blocks->Halo);
    if (!grid.HasPeriodicAxis() && Overlap(cells, {own.Low - slack, own.High + slack}) == cells &&
        Room.Takes(block.Space.Geometry.Size())) {
      return block;
    }
  }
  return std::nullopt;
}

Index Bricks::NodesToPageIn(int brick) const {
  return IsPaged && Resident.count(brick) == 0 ? Volume(List[brick].Cells.Size()) : 0;
}

const ResidentData& Bricks::Visit(Context& context, int brick) {
  if (IsPaged && Resident.count(brick) == 0) {
    Resident.clear();
  }
  Loaded& loaded = Resident[brick];
  if (!loaded.Data) {
    const ProfilerRange range("Load a brick");
    loaded.Data.emplace(context, Extract(context, List[brick], loaded.Copies));
    if (context.OnGpu()) {
      loaded.Copies.clear();
    }
  }
  return *loaded.Data;
}

} // namespace cudaflow
