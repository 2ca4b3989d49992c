#pragma once

#include "Analyses/PolylineKernels.h"
#include "Runtime/Context.h"

namespace cudaflow {

/// Builds the output's cells and their arrays. It runs on the host, while points download:
/// connectivity is only a count upwards, and not worth sending over the bus.
class CellWriter {
public:
  CellWriter(const Context& context, bool areVertices);

  void ReservePoints(Index points);
  /// Appends polylines whose points follow on from the last ones. `starts` has one more offset than
  /// `count`, from any base.
  void Append(const Index* starts, const LineLabel* labels, Index count);
  void Finish(Lines& result);

private:
  Context Host;
  bool AreVertices;
  Index NextPoint = 0;
  Index CellCapacity = 0;
  HostArray Connectivity;
  HostArray Offsets;
  HostArray Reasons;
  HostArray SeedIds;
};

} // namespace cudaflow
