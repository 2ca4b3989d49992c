#pragma once

#include "Analyses/Course.h"
#include "Analyses/OutputKernels.h"

namespace cudaflow {

/// A batch's lines in seed order, each with its points in a row.
struct WholeLines {
  /// Takes the batch's points, and adds how its lines ended to `tally`.
  WholeLines(Context& context, const TraceJob& job, TracedBatch& batch, TraceTally& tally);

  Buffer<TrailPoint> Trail;
  /// Where each line's points start, and then their number.
  std::vector<Index> Starts;
  Buffer<Index> ResidentStarts;
  /// The polylines: one for each line, or several if it is cut at periodic seams.
  std::vector<LineSummary> Pieces;
  /// As Starts, for each line's pieces.
  std::vector<Index> FirstPieces;

private:
  void Wrap(Context& context, const TraceJob& job, const Buffer<LineSummary>& lines);
};

} // namespace cudaflow
