#pragma once

#include "Analyses/Lines.h"
#include "Analyses/TraceJob.h"
#include "Runtime/DeviceChoice.h"

namespace cudaflow {

/// Throws Error if the lines of this many seeds cannot fit, however short they are.
void RequireRoomForSeeds(Index seeds, const TraceOptions& options, int ranks = 1);

/// The lines have vtkStreamTracer's arrays. With EndPointsOnly each is one vertex.
Lines TraceStreamlines(Context& context, TraceJob job);

CostEstimate EstimateCost(const TraceJob& job);

} // namespace cudaflow
