#pragma once

#include "Partition/BlockSet.h"

#include <optional>

namespace cudaflow {

/// Whether the data is split among ranks, or is too large for the context's device.
bool NeedsBricks(const Context& context, const DataSet& data);
/// For a cost: the same for the GPU of the settings, as far as is known without starting CUDA.
bool GpuWouldNeedBricks(const DataSet& data);

/// A grid's blocks, cut into bricks where they do not fit the device. Every cell has one brick.
class Bricks {
public:
  /// All ranks call this. Bricks have the first `fields` of the data's. For `like`, see BlockSet.
  Bricks(Context& context, DataSet data, std::size_t fields, const Bricks* like = nullptr);
  /// The same blocks with all their fields, uncut and on the host.
  Bricks OnHost(Context& host) const;

  /// Doubles the halos, for a step that reaches beyond them. Bricks are numbered anew.
  void Widen(Context& context);

  int Count() const { return static_cast<int>(List.size()); }
  /// Bricks come in the order of their ranks.
  int RankOf(int brick) const { return List[brick].Rank; }
  /// The number of the block that it is cut from, which is that of a brick in OnHost.
  int BlockOf(int brick) const { return List[brick].Parent; }
  /// The brick that has a position, or the nearest to it. Positions are relative to the origin.
  int Find(const Vec3d& position) const;

  /// The whole grid, with no flags, for the host.
  const ResidentMesh& Outline() const { return *Whole; }

  /// A block of this rank that has all that lies between some positions, if there is one.
  std::optional<DataSet> BlockRound(const std::vector<Vec3d>& positions) const;
  /// About what a Visit would upload, if that pushes another brick out. Otherwise 0.
  Index NodesToPageIn(int brick) const;
  /// One of this rank's. It lasts until the next call.
  const ResidentData& Visit(Context& context, int brick);

private:
  struct Brick : Block {
    int Parent;
  };

  struct Loaded {
    std::vector<HostArray> Copies;
    std::optional<ResidentData> Data;
  };

  Bricks(Context& context, DataSet data, std::size_t fields,
         std::shared_ptr<const BlockSet> blocks);
  void Cut(Context& context);
  void MapCells();
  DataSet Extract(Context& context, const Brick& brick, std::vector<HostArray>& copies) const;

  DataSet Source;
  std::size_t FieldCount;
  std::shared_ptr<const BlockSet> Blocks;
  std::vector<Brick> List;
  bool IsPaged = false;
  std::map<int, Loaded> Resident;

  std::shared_ptr<const ResidentMesh> Whole;
  RegularMesh<double> Space{};
  /// The bricks' faces cut the grid into zones. These give each cell's zone, and each zone's brick.
  std::array<std::vector<int>, 3> Zones;
  Vec3i ZoneCounts{};
  std::vector<int> Owners;
};

} // namespace cudaflow
