#pragma once

#include "Analyses/OutputKernels.h"

namespace cudaflow {

/// Builds the output's polylines and their arrays. It runs on the host, while points download:
/// connectivity is only a count upwards, and not worth sending over the bus.
class PolylineWriter {
public:
  explicit PolylineWriter(Context& context);

  void ReservePoints(Index points);
  /// Appends the next lines, whose points follow on from the last ones.
  void Append(const LineSummary* lines, Index count);
  void Finish(Streamlines& result);

private:
  void ReserveMoreCells(Index count);

  Context& Owner;
  Index NextPoint = 0;
  Index Cells = 0;
  Index CellCapacity = 0;
  HostArray Connectivity;
  HostArray Offsets;
  HostArray Reasons;
  HostArray SeedIds;
};

/// 0, 1, 2 and so on, as Int64: the offsets and the connectivity of one vertex for each point.
HostArray CountUp(Context& context, Index count);

} // namespace cudaflow
