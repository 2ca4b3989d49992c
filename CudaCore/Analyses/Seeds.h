#pragma once

// Seeds are placed on the host, as world positions in double.

#include "Partition/PartitionedGrid.h"

namespace cudaflow {

/// Uninitialised. Throws Error if there is no room for their lines.
HostArray AllocateSeeds(double count);

struct SeedPlane {
  Vec3d Origin{};
  Vec3d Normal{0, 0, 1};
  std::array<int, 2> Resolution{1, 1};
};

/// A lattice over the rectangle round the plane's cut through the grid, less the points that fall
/// outside the grid. A plane parallel to a flat grid is moved onto it; any other cuts it in a line.
HostArray PlaceSeedsOnPlane(Context& context, const Grid& grid, const SeedPlane& plane);

struct SeedScatter {
  /// Throws Error unless some are asked for.
  void Validate() const;

  Index Count = 0;
  std::uint64_t Seed = 0;
  /// If set, seeds go only in the cells that its one field keeps: at every corner, for a mask on
  /// points, so that no seed starts beside missing data.
  std::optional<PartitionedGrid> Mask{};
  MaskRule InMask{};
};

/// Seeds spread evenly by volume, or none if the mask holds no cell. A seed's place does not depend
/// on how many there are.
HostArray ScatterSeeds(Context& context, const Grid& grid, const SeedScatter& scatter);

} // namespace cudaflow
