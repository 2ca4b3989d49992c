#pragma once

#include "Partition/BlockSet.h"

#include <optional>

namespace cudaflow {

/// The largest grid with some fields that a device takes at once.
struct Capacity {
  /// For the first `fields` of the data's, if the device is to hold `copies` of them.
  static Capacity Of(const Context& context, const PartitionedGrid& data, std::size_t fields,
                     int copies = 1);

  void Merge(const Capacity& other) {
    Nodes = Min(Nodes, other.Nodes);
    Sides = MakeVec<3>([&](int a) { return Min(Sides[a], other.Sides[a]); });
  }

  bool Takes(const Vec3i& size) const {
    return static_cast<double>(Volume(size)) <= Nodes && FitsWithin(size, Sides);
  }

  double Nodes = Infinity;
  Vec3i Sides = AnySize;
};

/// Whether the first `fields` of a grid on one rank are too large for the GPU that has been
/// started.
bool NeedsPaging(const PartitionedGrid& data, std::size_t fields);

/// A grid's data as a device can read it. Usually that is one brick, with all of it. On several
/// ranks each has its own blocks, and blocks that do not fit the device are cut up and paged.
class Bricks {
public:
  /// All ranks call this. Unless the data IsWhole, bricks have only its first `fields`. A time
  /// series holds several `copies` at once, which get the same bricks by being `like` one another.
  Bricks(Context& context, PartitionedGrid data, std::size_t fields, int copies = 1,
         const Bricks* like = nullptr);

  /// Whether one brick has all cells and all fields.
  bool IsWhole() const { return !Outline; }

  /// Where results that come from all bricks are put together: on the device if the data IsWhole,
  /// and otherwise on the host.
  Context Home(const Context& device) const { return IsWhole() ? device : device.OnHost(); }
  /// The blocks for that context, uncut and with all their fields.
  Bricks& AtHome() { return HostBlocks ? *HostBlocks : *this; }
  /// The whole mesh for that context. It may lack its blanking.
  const ResidentMesh& MeshAtHome() const {
    return IsWhole() ? Resident.at(0).Data.value().Space : *Outline;
  }

  const PartitionedGrid& Data() const { return Source; }

  /// Doubles the halos, for a step that reaches beyond them. Bricks are numbered anew.
  void Widen(Context& context);

  int Count() const { return static_cast<int>(List.size()); }
  /// Bricks come in the order of their ranks.
  int RankOf(int brick) const { return List[brick].Rank; }
  /// The number of the block that it is cut from, which is that of a brick AtHome.
  int BlockOf(int brick) const { return List[brick].Parent; }
  /// The other ranks whose blocks reach into the halos of this one's.
  std::vector<int> NeighbourRanks() const;

  /// The brick that has a position, or the nearest to it. Positions are relative to the origin.
  int Find(const Vec3d& position) const;

  /// A block of this rank that has all that lies between some positions, if one fits the device.
  std::optional<DataSet> BlockRound(const std::vector<Vec3d>& positions) const;

  /// About what a Visit would upload, if that pushes another brick out. Otherwise 0.
  Index NodesToPageIn(int brick) const;

  /// One of this rank's. It lasts until the next call.
  const ResidentData& Visit(Context& context, int brick);

private:
  struct Brick : Block {
    int Parent;
    /// The cells that it holds, with a halo round them.
    IndexBox Held = Cells;
  };

  struct Loaded {
    std::vector<HostArray> Copies;
    std::optional<ResidentData> Data;
  };

  Bricks(PartitionedGrid data, int rank) : Source(std::move(data)), OwnRank(rank) {}

  void SetBlocks(Context& context, std::shared_ptr<const BlockSet> blocks, bool isWhole);
  void Cut();
  void MapCells();
  DataSet Extract(Context& context, const Brick& brick, std::vector<HostArray>& copies) const;

  PartitionedGrid Source;
  int OwnRank;
  std::size_t FieldCount = Source.Fields.size();
  Capacity Room;
  std::shared_ptr<const BlockSet> Blocks;
  std::vector<Brick> List;
  bool IsPaged = false;
  std::map<int, Loaded> Resident;

  // The rest is unset if the data IsWhole.
  std::unique_ptr<Bricks> HostBlocks;
  std::optional<ResidentMesh> Outline;
  RegularMesh<double> Space{};
  /// The bricks' faces cut the grid into zones. These give each cell's zone, and each zone's brick.
  std::array<std::vector<int>, 3> Zones;
  Vec3i ZoneCounts{};
  std::vector<int> Owners;
};

} // namespace cudaflow
