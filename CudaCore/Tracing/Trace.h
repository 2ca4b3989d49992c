#pragma once

#include "Runtime/DeviceChoice.h"
#include "Tracing/TraceJob.h"

namespace cudaflow {

Streamlines TraceStreamlines(Context& context, TraceJob job);

Workload Forecast(const TraceJob& job);

} // namespace cudaflow
