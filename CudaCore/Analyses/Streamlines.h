#pragma once

#include "Analyses/Lines.h"
#include "Particles/TraceOptions.h"
#include "Partition/PartitionedGrid.h"
#include "Runtime/DeviceChoice.h"
#include "Sampling/Sample.h"

namespace cudaflow {

struct TraceJob {
  /// One for each seed and direction: all forward lines in seed order, then all backward ones.
  Index LineCount() const {
    return Seeds.Tuples * (Options.Direction == TraceDirection::Both ? 2 : 1);
  }

  /// The first field is the velocity, with three components.
  PartitionedGrid Data;
  /// For the fields that are sampled at every output point.
  std::vector<SampleRequest> Attributes;
  /// World positions: all of them, on every rank.
  ArrayView Seeds;
  TraceOptions Options;
};

/// Throws Error if the lines of this many seeds cannot fit, however short they are.
void RequireRoomForSeeds(Index seeds, const TraceOptions& options, int ranks = 1);

/// The lines have vtkStreamTracer's arrays. With EndPointsOnly each is one vertex.
Lines TraceStreamlines(Context& context, TraceJob job);

CostEstimate EstimateCost(const TraceJob& job);

} // namespace cudaflow
