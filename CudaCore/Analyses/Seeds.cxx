#include "Analyses/Seeds.h"

#include "Base/Error.h"
#include "Base/Random.h"
#include "Runtime/CpuExecutor.h"

#include <algorithm>
#include <utility>

namespace cudaflow {
namespace {

/// The grid's box, along its own axes.
Box LocalBox(const Grid& grid) {
  return {MakeVec<3>([&](int a) { return grid.Axes[a].Low(); }),
          MakeVec<3>([&](int a) { return grid.Axes[a].High(); })};
}

/// Where the box's edges meet the plane.
std::vector<Vec3d> CutBox(const Box& box, const Vec3d& origin, const Vec3d& normal) {
  const double rounding = 1e-9 * Norm(box.High - box.Low);
  const auto corner = [&](int number) { return CornerOf(box.Low, box.High, number); };
  std::vector<Vec3d> cut;
  for (int from = 0; from < 8; ++from) {
    const double here = Dot(corner(from) - origin, normal);
    if (std::abs(here) <= rounding) {
      cut.push_back(corner(from));
    }
    for (int a = 0; a < 3; ++a) {
      const Vec3d to = corner(from | (1 << a));
      if (const double there = Dot(to - origin, normal); here * there < 0) {
        cut.push_back(Lerp(corner(from), to, here / (here - there)));
      }
    }
  }
  return cut;
}

/// Two directions in the plane, as near to the grid's axes as can be. On a flat grid the first one
/// lies in the grid.
std::array<Vec3d, 2> DirectionsIn(const Grid& grid, const Vec3d& normal) {
  const auto unfitness = [&](int a) { return grid.Axes[a].IsFlat() ? 2 : std::abs(normal[a]); };
  int best = 0;
  for (int a = 1; a < 3; ++a) {
    best = unfitness(a) < unfitness(best) ? a : best;
  }
  Vec3d first = Identity[best] - normal[best] * normal;
  for (int a = 0; a < 3; ++a) {
    if (const Vec3d line = Cross(normal, Identity[a]); grid.Axes[a].IsFlat() && Norm(line) > 0) {
      first = line;
    }
  }
  return {Unit(first), Cross(normal, Unit(first))};
}

/// Cells in a row along x that may all hold seeds.
struct CellRow {
  Vec3i First;
  int End;
};

/// Adds those among the `cells` of a mask that covers the cells `held`.
void FindRows(Context& context, const Grid& grid, const Field& mask, const MaskRule& rule,
              const IndexBox& held, const IndexBox& cells, std::vector<CellRow>& rows) {
  const Vec3i side = MakeVec<3>(
      [&](int a) { return grid.Axes[a].IsFlat() || mask.At == Association::Cells ? 0 : 1; });
  const Vec3i size = MakeVec<3>([&](int a) {
    return Min(held.Size()[a] + (mask.At == Association::Points ? 1 : 0), grid.Axes[a].Points);
  });
  RequireTuples(mask.Array, size);
  const auto isInMask = [&](const Vec3i& cell) {
    const Vec3i low = cell - held.Low;
    bool all = true;
    for (int corner = 0; all && corner < (mask.At == Association::Points ? 8 : 1); ++corner) {
      all = rule.Keeps(mask.Array.Values[Offset(size, CornerOf(low, low + side, corner))]);
    }
    return all;
  };
  for (Index row = 0; row < Volume(cells.Size()); row += cells.Size()[0]) {
    context.GetProgress().CheckAbort();
    for (Vec3i cell = cells.Low + NodeAt(cells.Size(), row); cell[0] < cells.High[0]; ++cell[0]) {
      const Vec3i first = cell;
      while (cell[0] < cells.High[0] && isInMask(cell)) {
        ++cell[0];
      }
      if (cell != first) {
        rows.push_back({first, cell[0]});
      }
    }
  }
}

/// The same rows in the same order, however the grid is split.
std::vector<CellRow> RowsInMask(Context& context, const Grid& grid, const SeedScatter& scatter) {
  std::vector<CellRow> rows;
  const IndexBox whole{{}, grid.Size(Association::Cells)};
  const PartitionedGrid& mask = scatter.Mask.value();
  const Tiling& layout = *mask.Layout;
  for (const Tiling::Tile& tile : layout.Tiles()) {
    if (layout.RankOf(tile) == context.Ranks().Rank()) {
      FindRows(context, grid, mask.Pieces[tile.PieceOnRank].Fields[0], scatter.InMask,
               layout.Pieces()[tile.Piece].Held, tile.Cells, rows);
    }
  }
  std::vector<CellRow> all;
  for (const std::vector<CellRow>& list : context.Ranks().AllGatherLists(std::exchange(rows, {}))) {
    all.insert(all.end(), list.begin(), list.end());
  }
  std::sort(all.begin(), all.end(), [&](const CellRow& a, const CellRow& b) {
    return Offset(whole.High, a.First) < Offset(whole.High, b.First);
  });
  for (const CellRow& row : all) {
    if (!rows.empty() &&
        row.First == Vec3i{rows.back().End, rows.back().First[1], rows.back().First[2]}) {
      rows.back().End = row.End;
    } else {
      rows.push_back(row);
    }
  }
  return rows;
}

struct Run {
  Box Cells;
  double VolumeToEnd;
};

std::vector<Run> RunsInMask(Context& context, const Grid& grid, const SeedScatter& scatter) {
  const Vec3i side = MakeVec<3>([&](int a) { return grid.Axes[a].IsFlat() ? 0 : 1; });
  const auto place = [&](const Vec3i& node) {
    return MakeVec<3>([&](int a) { return grid.Axes[a].Coordinate(node[a]); });
  };
  std::vector<Run> runs;
  double volume = 0;
  for (const auto& [first, end] : RowsInMask(context, grid, scatter)) {
    const Box box{place(first), place(Vec3i{end - 1, first[1], first[2]} + side)};
    const Vec3d sides =
        MakeVec<3>([&](int a) { return side[a] == 0 ? 1 : box.High[a] - box.Low[a]; });
    volume += std::abs(sides[0] * sides[1] * sides[2]);
    runs.push_back({box, volume});
  }
  return runs;
}

} // namespace

HostArray AllocateSeeds(double count) {
  constexpr double bytesWithShortestLine = 128;
  host_pool::RequireRoom(count * bytesWithShortestLine,
                         Concat("Starting lines from ", count, " seeds"), "Use fewer seeds.");
  return AllocateHostArray<double>(static_cast<Index>(count), 3);
}

HostArray PlaceSeedsOnPlane(Context& context, const Grid& grid, const SeedPlane& plane) {
  grid.Validate();
  if (!IsFinite(plane.Origin) || !std::isnormal(Norm(plane.Normal))) {
    throw Error("The seed plane needs a finite Origin, and a finite Normal that is not zero.");
  }
  if (Min(plane.Resolution[0], plane.Resolution[1]) < 1) {
    throw Error("The seed plane's Resolution must be at least 1 each way, but is ",
                plane.Resolution[0], " by ", plane.Resolution[1], '.');
  }
  const Box box = LocalBox(grid);
  Vec3d origin = Apply(Inverse(grid.Direction), plane.Origin - grid.Origin);
  Vec3d normal = Unit(Apply(Transpose(grid.Direction), plane.Normal));
  for (int a = 0; a < 3; ++a) {
    if (grid.Axes[a].IsFlat() && std::abs(normal[a]) > 1 - 1e-9) {
      origin[a] = box.Low[a];
      normal = Identity[a];
    }
  }
  const std::vector<Vec3d> cut = CutBox(box, origin, normal);
  if (cut.empty()) {
    return AllocateSeeds(0);
  }

  const double rounding = 1e-9 * Norm(box.High - box.Low);
  const std::array<Vec3d, 2> directions = DirectionsIn(grid, normal);
  Vec3d first = cut[0];
  std::array<Vec3d, 2> steps{};
  std::array<int, 2> counts{};
  for (int d = 0; d < 2; ++d) {
    ValueRange reach;
    for (const Vec3d& point : cut) {
      const double along = Dot(point - cut[0], directions[d]);
      reach.Merge({along, along});
    }
    counts[d] = reach.High - reach.Low > rounding ? plane.Resolution[d] : 1;
    steps[d] = (reach.High - reach.Low) / counts[d] * directions[d];
    first = first + reach.Low * directions[d] + 0.5 * steps[d];
  }

  HostArray seeds = AllocateSeeds(1.0 * counts[0] * counts[1]);
  seeds.Tuples = 0;
  for (int j = 0; j < counts[1]; ++j) {
    context.GetProgress().CheckAbort();
    for (int i = 0; i < counts[0]; ++i) {
      const Vec3d point = first + 1.0 * i * steps[0] + 1.0 * j * steps[1];
      const Vec3d inside =
          MakeVec<3>([&](int a) { return Clamp(point[a], box.Low[a], box.High[a]); });
      if (Norm(inside - point) <= rounding) {
        seeds.As<Vec3d>()[seeds.Tuples++] = grid.Origin + Apply(grid.Direction, inside);
      }
    }
  }
  return seeds;
}

void SeedScatter::Validate() const {
  if (Count < 1) {
    throw Error("Number Of Points must be at least 1, but is ", Count, '.');
  }
}

HostArray ScatterSeeds(Context& context, const Grid& grid, const SeedScatter& scatter) {
  grid.Validate();
  scatter.Validate();
  const std::vector<Run> runs =
      scatter.Mask ? RunsInMask(context, grid, scatter) : std::vector{Run{LocalBox(grid), 1}};
  HostArray seeds = AllocateSeeds(runs.empty() ? 0 : static_cast<double>(scatter.Count));
  CpuExecutor{context}(seeds.Tuples, [&](Index i) {
    const auto draw = [&](int number) { return UniformRandom(scatter.Seed, 4 * i + number); };
    const double volume = draw(3) * runs.back().VolumeToEnd;
    const Box& box = std::partition_point(runs.begin(), runs.end() - 1, [&](const Run& run) {
                       return run.VolumeToEnd < volume;
                     })->Cells;
    const Vec3d local = box.Low + MakeVec<3>(draw) * (box.High - box.Low);
    seeds.As<Vec3d>()[i] = grid.Origin + Apply(grid.Direction, local);
  });
  return seeds;
}

} // namespace cudaflow
