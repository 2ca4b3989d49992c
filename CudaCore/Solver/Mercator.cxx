#include "Solver/Mercator.h"

#include "Field/Ranges.h"
#include "Runtime/CpuExecutor.h"

namespace cudaflow {
namespace {

// The map stretches without bound towards a pole. Rows are added so that no two are farther apart
// than this many radii, and they go on until the wall round the rest of the cap disturbs nothing.
constexpr double WidestRow = 0.1;
/// From the pole, in cells: the last row, and the one that stands for the pole itself.
constexpr double WallDistance = 0.002;
constexpr double PoleDistance = 0.05;

double Northing(double latitude) {
  return std::asinh(std::tan(Degree * latitude));
}

double LatitudeAt(double northing) {
  return std::atan(std::sinh(northing)) / Degree;
}

} // namespace

MercatorMap::MercatorMap(Context& context, const ProjectionJob& job) : Job(job) {
  const Grid& grid = job.Data.Geometry;
  if (!grid.Axes[2].IsFlat() || grid.Dimension() < 2) {
    throw Error("In Geographic coordinates, this filter takes one level of longitudes and "
                "latitudes. Choose one with Extract Subset.");
  }
  if (job.Data.IsDistributed || job.Data.Fields[0].Array.OnGpu) {
    throw Error("In Geographic coordinates, this filter takes a grid that is in the memory of one "
                "process. Run it without MPI, on arrays of the host.");
  }
  Context host = context.OnHost();
  const JoinedGrid whole(host, job.Data);
  const Association at = whole.Fields[0].At;
  Size = grid.Size(at);
  Layout = {ExtentOf(grid, at, 0)};

  ColumnsInTurn = grid.Axes[0].Cells();
  const bool mayAddRows = at == Association::Points && whole.Space.BlankCells.Bits == 0;
  ListRows(grid, mayAddRows);

  std::vector<double> eastings(grid.Axes[0].Points);
  for (int i = 0; i < grid.Axes[0].Points; ++i) {
    eastings[i] = grid.System.Radius * Degree * (grid.Axes[0].Coordinate(i) - grid.Axes[0].Start);
  }
  std::vector<double> northings(Rows.size());
  std::transform(Rows.begin(), Rows.end(), northings.begin(),
                 [&](const Row& row) { return grid.System.Radius * Northing(row.Latitude); });
  Grid map{{},
           Identity,
           {Axis::FromCoordinates(eastings), Axis::FromCoordinates(northings), Axis()},
           true};
  if (grid.Axes[0].Type == Axis::Kind::Uniform) {
    map.Axes[0] = Axis::Uniform(grid.Axes[0].Points, eastings[1]);
  }
  map.Axes[0].Ends = grid.Axes[0].Ends;
  const bool hasWalls = mayAddRows ? grid.System.CrossesPoles()
                                   : grid.System.CrossesLowPole && grid.System.CrossesHighPole;
  map.Axes[1].Ends = hasWalls ? Boundary::Wall : grid.Axes[1].Ends;
  if (at == Association::Cells) {
    for (int j = 0; j < Size[1]; ++j) {
      Rows[j].Latitude = (Rows[j].Latitude + Rows[j + 1].Latitude) / 2;
    }
    Rows.pop_back();
  }

  DataSet data{{map, whole.Space.BlankPoints, whole.Space.BlankCells},
               {{MapVectors(host, whole.Fields[0].Array), at}}};
  if (job.Options.HasMask) {
    const auto isOutside = [&](double value) { return !job.Options.InMask.Keeps(value); };
    data.Fields.push_back({MapFlags(whole.Fields[1].Array, isOutside), at});
    if (job.Options.HasOpenings) {
      data.Fields.push_back(
          {MapFlags(whole.Fields[2].Array, [](double value) { return value > 0.5; }), at});
    }
  }
  if (BlankFlags& blank = data.Space.BlankPoints; at == Association::Points && blank.Bits != 0) {
    blank.Flags = MapFlags(
        blank.Flags, [&](double flags) { return (static_cast<int>(flags) & blank.Bits) != 0; });
  }
  Blocks = whole.Blocks;
  Job.Data = PartitionedGrid::Whole(data);
}

void MercatorMap::ListRows(const Grid& grid, bool mayAddRows) {
  const Axis& axis = grid.Axes[1];
  const double cell = axis.SmallestCell();
  const auto rowAt = [&](int j) {
    const double nearest = 90 - PoleDistance * cell;
    return Row{Clamp(grid.Origin[1] + axis.Coordinate(j), -nearest, nearest), j, j};
  };
  // The row beyond an end, on the wall round its pole.
  const auto wallBeyond = [&](int j) {
    const Row ring = rowAt(j);
    const double latitude = std::copysign(90 - WallDistance * cell, ring.Latitude);
    const bool isOnPole = std::abs(grid.Origin[1] + axis.Coordinate(j)) > std::abs(ring.Latitude);
    return Row{latitude, j, j, isOnPole ? 0 : 0.5, true};
  };
  const auto hasCap = [&](bool isLast) {
    return mayAddRows && (isLast == (axis.Spacing > 0) ? grid.System.CrossesHighPole
                                                       : grid.System.CrossesLowPole);
  };
  std::vector<Row> rows;
  for (int j = 0; j < axis.Points; ++j) {
    rows.push_back(rowAt(j));
  }
  hasCap(false) ? void(rows.insert(rows.begin(), wallBeyond(0))) : void();
  hasCap(true) ? rows.push_back(wallBeyond(axis.Points - 1)) : void();
  for (const Row& row : rows) {
    if (!Rows.empty() && mayAddRows && grid.System.CrossesPoles()) {
      AddRowsBetween(Row(Rows.back()), row);
    }
    if (!row.IsOpposite) {
      RowFor.push_back(static_cast<int>(Rows.size()));
    }
    Rows.push_back(row);
  }
  // An axis has one kind of boundary. So with one cap, the other end is opened by a row of NaN.
  if (hasCap(false) != hasCap(true)) {
    const auto beyond = [](const Row& end, const Row& next) {
      const double northing = 2 * Northing(end.Latitude) - Northing(next.Latitude);
      return Row{LatitudeAt(northing), end.Own, end.Own, NaN};
    };
    if (hasCap(false)) {
      Rows.push_back(beyond(Rows.back(), Rows.end()[-2]));
    } else {
      Rows.insert(Rows.begin(), beyond(Rows[0], Rows[1]));
      std::transform(RowFor.begin(), RowFor.end(), RowFor.begin(), [](int row) { return row + 1; });
    }
  }
}

void MercatorMap::AddRowsBetween(const Row& from, const Row& to) {
  const double start = Northing(from.Latitude);
  const double width = Northing(to.Latitude) - start;
  const auto parts = static_cast<int>(std::ceil(std::abs(width) / WidestRow));
  for (int part = 1; part < parts; ++part) {
    const double latitude = LatitudeAt(start + width * part / parts);
    const double share = (latitude - from.Latitude) / (to.Latitude - from.Latitude);
    const bool isCap = from.IsOpposite || to.IsOpposite;
    Rows.push_back({latitude, from.Own, to.Own,
                    isCap ? (1 - share) * from.OtherShare + share * to.OtherShare : share, isCap});
  }
}

std::array<Index, 2> MercatorMap::SourcesOf(Index tuple) const {
  const Row& row = Rows[tuple / Size[0]];
  const auto column = static_cast<int>(tuple % Size[0]);
  const int other = row.IsOpposite ? (column + ColumnsInTurn / 2) % ColumnsInTurn : column;
  const Index own = Offset(Size, {column, row.Own, 0});
  return {own, row.OtherShare > 0 ? Offset(Size, {other, row.Other, 0}) : own};
}

ArrayView MercatorMap::MapVectors(Context& host, const ArrayView& vectors) {
  const Index count = Size[0] * static_cast<Index>(Rows.size());
  auto* mapped = Copies.emplace_back(AllocateHostArray<double>(count, 3)).As<Vec3d>();
  CpuExecutor{host}(count, [&](Index i) {
    const Row& row = Rows[i / Size[0]];
    const auto [own, other] = SourcesOf(i);
    const double sense = row.IsOpposite ? -1 : 1;
    mapped[i] = std::cos(Degree * row.Latitude) *
                Lerp(vectors.Values.Load<3>(3 * own),
                     Vec3d{sense, sense, 1} * vectors.Values.Load<3>(3 * other), row.OtherShare);
  });
  return Copies.back().View();
}

ArrayView MercatorMap::MapFlags(const ArrayView& flags,
                                const std::function<bool(double)>& isLeftOut) {
  const HostArray& mapped =
      Copies.emplace_back(AllocateLike(flags, Size[0] * static_cast<Index>(Rows.size()), nullptr));
  for (Index i = 0; i < mapped.Tuples; ++i) {
    const auto [own, other] = SourcesOf(i);
    AnyOutput{mapped.Memory.get(), mapped.Type}.Store<1>(
        i, {flags.Values[isLeftOut(flags.Values[other]) ? other : own]});
  }
  return mapped.View();
}

void MercatorMap::Restore(Context& context, HostArray& result) const {
  Context host = context.OnHost();
  const ArrayView mapped = result.View();
  HostArray restored = AllocateLike(mapped, Volume(Size), nullptr);
  const AnyOutput output{restored.Memory.get(), restored.Type};
  const Index width = Index{Size[0]} * mapped.Components;
  const auto valueAt = [&](Index i) {
    return mapped.Values[RowFor[i / width] * width + i % width];
  };
  const auto cosineAt = [&](Index i) {
    return std::cos(Degree * Rows[RowFor[i / width]].Latitude);
  };
  const bool isPotential = mapped.Components == 1; // whose mean is to be 0 on the sphere
  const Vec<double, 2> sums = CpuExecutor{host}(isPotential ? Volume(Size) : 0, [&](Index i) {
                                return std::isnan(valueAt(i))
                                           ? Sums<2>()
                                           : Sums<2>{{cosineAt(i) * valueAt(i), cosineAt(i)}};
                              }).Values;
  CpuExecutor{host}(width * Size[1], [&](Index i) {
    output.Store<1>(i, {isPotential ? valueAt(i) - sums[0] / sums[1] : valueAt(i) / cosineAt(i)});
  });
  MeasureRangesOnHost(host, restored);
  result = std::move(restored);
}

} // namespace cudaflow
