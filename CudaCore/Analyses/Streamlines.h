#pragma once

#include "Analyses/TraceJob.h"
#include "Runtime/DeviceChoice.h"

namespace cudaflow {

/// Throws Error if the lines of this many seeds cannot fit, however short they are.
void RequireRoomForSeeds(Index seeds, const TraceOptions& options, int ranks = 1);

Streamlines TraceStreamlines(Context& context, TraceJob job);

CostEstimate EstimateCost(const TraceJob& job);

} // namespace cudaflow
