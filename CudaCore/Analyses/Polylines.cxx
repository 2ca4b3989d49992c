#include "Analyses/Polylines.h"

#include "Analyses/SplitAtSeams.h"
#include "Runtime/Algorithms.h"
#include <utility>

namespace cudaflow {

Polylines::Polylines(Context& home, Trail& trail, const ParticleSet& particles,
                     const PolylineOptions& options) {
  const Index count = particles.Count;
  const bool areStreaks = options.Kind == LineKind::Streaklines;
  Buffer<Index> starts(home, count + 1);
  Buffer<LineLabel> labels(home, count);
  const Buffer<Index> lineNumbers(home, areStreaks ? count + 1 : 0);
  Tally =
      Launch(home, count,
             CountLinePoints{options.Kind, particles.All.Data(), options.Order, options.AllSeeds,
                             starts.Data(), labels.Data(), lineNumbers.Data()});
  const Index total = ExclusiveScan(home, starts);
  if (!home.OnGpu()) {
    host_pool::RequireRoom(static_cast<double>(total) * sizeof(TrailPoint), "Joining these lines",
                           trail.HowToShrink());
  }

  const Index* firstPoints = starts.Data(); // of each particle
  Buffer<Index> allStarts;
  if (areStreaks) {
    const Index lines = ExclusiveScan(home, lineNumbers);
    allStarts = std::exchange(starts, {home, lines + 1});
    const Buffer<LineLabel> allLabels = std::exchange(labels, {home, lines});
    Launch(home, count + 1,
           SelectLineStarts{count, lineNumbers.Data(), allStarts.Data(), allLabels.Data(),
                            starts.Data(), labels.Data()});
  }
  ResidentLineStarts = std::move(starts);
  const bool wraps = options.WrapsInto != nullptr && labels.Size() > 0;
  if (!wraps) { // now, so that the host need not wait for the points
    Starts = LineStarts = ResidentLineStarts.ToHost(home);
    Labels = labels.ToHost(home);
  }

  Points = Buffer<TrailPoint>(home, total);
  Sources = Buffer<PointSource>(home, options.RowLength ? total : 0);
  Cells = Buffer<int>(home, trail.KeepsCells() ? total : 0);
  for (const TrailPage& page : trail.Pages) {
    Launch(home, {page.Slots, static_cast<int>(page.Segments.Size()), 1},
           GatherTrail{page.Segments.Data(), page.Points.Data(), page.Rows.Data(),
                       options.RowLength.value_or(0), options.Order, firstPoints, Points.Data(),
                       Sources.Data(), page.Cells.Data(), Cells.Data()});
  }
  for (TrailPage& page : trail.Pages) {
    page = {{}, {}, 0, std::move(page.Rows)};
  }
  if (wraps) {
    Wrap(home, options, labels);
  }
}

void Polylines::Wrap(Context& home, const PolylineOptions& options,
                     const Buffer<LineLabel>& labels) {
  const Index lines = labels.Size();
  Buffer<Index> firstPoints(home, lines + 1);
  const Buffer<Index> firstPolylines(home, lines + 1);
  SplitAtSeams split{PeriodicBoundaries(*options.WrapsInto),
                     options.Rounding,
                     {Points.Data(), Sources.Data(), ResidentLineStarts.Data(), labels.Data()},
                     firstPoints.Data(),
                     firstPolylines.Data(),
                     {}};
  Launch(home, lines, split);
  Buffer<TrailPoint> points(home, ExclusiveScan(home, firstPoints));
  Buffer<PointSource> sources(home, options.RowLength ? points.Size() : 0);
  const Buffer<LineLabel> splitLabels(home, ExclusiveScan(home, firstPolylines));
  const Buffer<Index> starts(home, splitLabels.Size() + 1);
  split.Output = {points.Data(), sources.Data(), starts.Data(), splitLabels.Data()};
  Launch(home, lines, split);

  Points = std::move(points);
  Sources = std::move(sources);
  ResidentLineStarts = std::move(firstPoints);
  LineStarts = ResidentLineStarts.ToHost(home);
  FirstPolylines = firstPolylines.ToHost(home);
  Starts = starts.ToHost(home);
  Labels = splitLabels.ToHost(home);
}

} // namespace cudaflow
