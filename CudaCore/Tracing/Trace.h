#pragma once

#include "Runtime/DeviceChoice.h"
#include "Tracing/TraceJob.h"

namespace cudaflow {

/// Throws Error if the lines of this many seeds cannot fit, however short they are.
void RequireRoomForSeeds(Index seeds, const TraceOptions& options, int ranks = 1);

Streamlines TraceStreamlines(Context& context, TraceJob job);

Workload Forecast(const TraceJob& job);

} // namespace cudaflow
