#pragma once

#include "Analyses/PolylineKernels.h"
#include "Mesh/Grid.h"
#include "Particles/Trail.h"

namespace cudaflow {

/// The grid, if it has seams to wrap lines at. In Cartesian coordinates a full turn closes itself.
inline const Grid* WrapsInto(const Grid& grid, bool wraps) {
  return wraps && grid.HasPeriodicAxis() && !grid.System.ShowsCartesian ? &grid : nullptr;
}

struct PolylineOptions {
  LineKind Kind;
  ParticleOrder Order;
  /// Of all ranks.
  Index AllSeeds;
  PointRounding Rounding;
  /// The grid, if lines are to be cut at its periodic seams and brought back into it.
  const Grid* WrapsInto = nullptr;
  /// If set, the length of the rows that the pages have, and the points get Sources.
  std::optional<Index> RowLength{};
};

/// A trail's points in the order of the output, each line's in a row.
struct Polylines {
  /// Frees the trail's pages, but for their rows.
  Polylines(Context& home, Trail& trail, const ParticleSet& particles,
            const PolylineOptions& options);

  Index LineCount() const { return static_cast<Index>(LineStarts.size()) - 1; }
  /// The number of a line's first polyline. It has several if it is cut at seams.
  Index FirstPolyline(Index line) const {
    return FirstPolylines.empty() ? line : FirstPolylines[line];
  }

  ParticleTally Tally;
  Buffer<TrailPoint> Points;
  Buffer<PointSource> Sources;
  /// Empty unless the trail has kept them.
  Buffer<int> Cells;
  /// Where each line's points start, and then their number: for kernels, and for the host.
  Buffer<Index> ResidentLineStarts;
  std::vector<Index> LineStarts;
  // Of the polylines.
  std::vector<Index> Starts;
  std::vector<LineLabel> Labels;

private:
  void Wrap(Context& home, const PolylineOptions& options, const Buffer<LineLabel>& labels);

  std::vector<Index> FirstPolylines;
};

} // namespace cudaflow
