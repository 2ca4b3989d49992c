#include "Analyses/PoincareMap.h"

#include "Analyses/RotationalTransform.h"
#include "Field/Ranges.h"
#include "Mesh/Metric.h"
#include "Mesh/PeriodicBoundaries.h"

namespace cudaflow {
namespace {

Section SectionOf(const Grid& grid, const PoincareOptions& options) {
  if (!IsFinite(options.Origin) || !IsFinite(options.Half) ||
      !std::isnormal(Norm(options.Normal))) {
    throw Error("Plane Normal must not be zero, and the plane's vectors must all be finite.");
  }
  Section plane{options.Origin - grid.Origin, Normalized(options.Normal), 0, options.Half};
  for (int a = 0; a < 3; ++a) {
    const Vec3d along = Transpose(grid.Direction)[a];
    const double share = std::abs(Dot(plane.Normal, Normalized(along)));
    const bool goesRound = a == grid.System.AzimuthAxis() && Metric(grid).IsAxisymmetric;
    if (!grid.Axes[a].IsPeriodic() && !goesRound) {
      continue;
    }
    if ((share > 1e-9 && share < 1 - 1e-12) || std::abs(Dot(plane.Half, along)) > 0) {
      throw Error(
          "The grid is periodic along ", "XYZ"[a],
          ". Plane Normal must lie along that axis or across it, and Half Plane across it.");
    }
    if (share > 0.5) {
      plane.Period = goesRound ? grid.System.FullTurn()
                               : Norm(along) * (grid.Axes[a].High() - grid.Axes[a].Low());
    }
  }
  return plane;
}

} // namespace

PoincareMap MapCrossings(Context& context, TraceJob job, const PoincareOptions& options) {
  const ProfilerRange range("Poincare map");
  constexpr int mostCrossings = 1000000;
  if (options.Crossings < 1 || options.Crossings > mostCrossings) {
    throw Error("Number Of Crossings must lie between 1 and ", FormatCount(mostCrossings),
                ", but is ", options.Crossings, '.');
  }
  const double most = static_cast<double>(job.Seeds.Tuples) * options.Crossings;
  host_pool::RequireRoom(80 * most, Concat("A map of ", most, " crossings"),
                         "Use fewer seeds, or lower Number Of Crossings.");
  job.Options.Direction = TraceDirection::Forward;
  job.Options.MaximumLength = Infinity;
  if (Axis& azimuth = job.Data.Geometry.Axes[job.Data.Geometry.System.AzimuthAxis()];
      job.Data.Geometry.System.IsCurved() && azimuth.IsFlat() && !job.Data.Explicit) {
    azimuth.Ends = Boundary::Periodic; // an axisymmetric equilibrium
  }
  job.Prepare();
  const Grid& grid = job.Data.Geometry;
  Bricks field = job.WholeField(context);
  const CrossingRecorder rules{SectionOf(grid, options), options.Crossings,
                               job.Options.MaximumSteps};
  job.Options.MaximumSteps = Min<Index>(rules.MostStepsBetween, Index{1} << 40) * options.Crossings;
  const int sense =
      std::array{CrossingRecorder::SenseAtSeed, 1, -1, 0}[static_cast<int>(options.Direction)];

  const Crossings crossings = FindCrossings(context, field, job, rules, sense);
  const ProgressRange silent(context.GetProgress(), 1, 1);
  const RotationalTransforms rotation =
      sense != 0 ? MeasureRotation(context, field, job, rules, sense, crossings)
                 : RotationalTransforms{{NaN, NaN, NaN}, std::vector(crossings.LineCount(), NaN)};

  const ScopedPhase phase(context.GetProfile(), Phase::Assembly);
  const Metric space(grid);
  const PeriodicBoundaries seams(grid);
  const Index total = crossings.Starts.back();
  PoincareMap map;
  map.Axis = space.Shown(rotation.Axis);
  map.Cells = CellKind::Vertices;
  map.Tally = crossings.Tally;
  map.AllPoints = map.AllCells = total;
  map.Points = AllocateHostArray<double>(total, 3);
  map.Offsets = AllocateHostArray<Index>(total + 1);
  map.Connectivity = AllocateHostArray<Index>(total);
  map.PointArrays.push_back({"SeedIds", AllocateHostArray<int>(total)});
  map.PointArrays.push_back({"Crossing", AllocateHostArray<int>(total)});
  map.PointArrays.push_back({"RotationalTransform", AllocateHostArray<double>(total)});
  map.Offsets.As<Index>()[total] = total;
  RunTasks(context, crossings.LineCount(), [&](Index line) {
    for (Index i = crossings.Starts[line]; i < crossings.Starts[line + 1]; ++i) {
      const Vec3d position = crossings.Points.Data()[i];
      map.Points.As<Vec3d>()[i] = space.Shown(seams.Wrap(position, seams.TurnsAt(position)));
      map.Offsets.As<Index>()[i] = map.Connectivity.As<Index>()[i] = i;
      map.PointArrays[0].Array.As<int>()[i] = static_cast<int>(line);
      map.PointArrays[1].Array.As<int>()[i] = static_cast<int>(i - crossings.Starts[line]) + 1;
      map.PointArrays[2].Array.As<double>()[i] = rotation.OfLines[line];
    }
  });
  MeasureRangesOnHost(context, map.Points);
  for (NamedArray& array : map.PointArrays) {
    MeasureRangesOnHost(context, array.Array);
  }
  return map;
}

} // namespace cudaflow
