#include "Analyses/Polylines.h"

#include "Analyses/SplitAtSeams.h"

#include <numeric>

namespace cudaflow {

WholeLines::WholeLines(Context& context, const TraceJob& job, TracedBatch& batch, TraceTally& tally)
    : Starts(batch.Particles.Size() + 1, 0), FirstPieces(Starts.size()) {
  const Index count = batch.Particles.Size();
  const Buffer<LineSummary> lines(context, count);
  tally.Merge(Launch(context, count,
                     SummarizeLines{batch.Particles.Data(), job.Seeds.Tuples, lines.Data()}));
  Pieces = lines.ToHost(context);
  for (Index line = 0; line < count; ++line) {
    Starts[line + 1] = Starts[line] + Pieces[line].Points;
  }
  std::iota(FirstPieces.begin(), FirstPieces.end(), 0);

  ResidentStarts = Buffer<Index>(context, Starts);
  Trail = batch.Pages.empty() ? std::move(batch.Trail) : Buffer<TrailPoint>(context, Starts.back());
  for (const TrailPage& page : batch.Pages) {
    Launch(context, page.Shape(), GatherTrail{page.View(), ResidentStarts.Data(), Trail.Data()});
  }
  batch.Pages.clear();
  if (job.Wraps()) {
    Wrap(context, job, lines);
  }
}

void WholeLines::Wrap(Context& context, const TraceJob& job, const Buffer<LineSummary>& lines) {
  const Grid& grid = job.Space.Geometry;
  Buffer<PieceCursor> places(context, lines.Size());
  SplitAtSeams split{PeriodicBoundaries(grid),
                     {grid.Origin, !job.Options.NeedsDoublePoints(grid)},
                     Trail.Data(),
                     ResidentStarts.Data(),
                     lines.Data(),
                     places.Data(),
                     nullptr,
                     nullptr};
  Launch(context, lines.Size(), split);

  std::vector<PieceCursor> firstPlaces = places.ToHost(context);
  for (Index line = 0; line < lines.Size(); ++line) {
    Starts[line + 1] = Starts[line] + firstPlaces[line].Point;
    FirstPieces[line + 1] = FirstPieces[line] + firstPlaces[line].Piece;
    firstPlaces[line] = {Starts[line], FirstPieces[line]};
  }
  places = Buffer<PieceCursor>(context, firstPlaces);
  Buffer<TrailPoint> wrapped(context, Starts.back());
  const Buffer<LineSummary> pieces(context, FirstPieces.back());
  split.Places = places.Data();
  split.Wrapped = wrapped.Data();
  split.Pieces = pieces.Data();
  Launch(context, lines.Size(), split);

  Pieces = pieces.ToHost(context);
  Trail = std::move(wrapped);
  ResidentStarts = Buffer<Index>(context, Starts);
}

} // namespace cudaflow
