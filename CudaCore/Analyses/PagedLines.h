#pragma once

#include "Analyses/Lines.h"
#include "Analyses/TraceJob.h"
#include "Particles/TrailKernels.h"

namespace cudaflow {

/// Streamlines through a field that one rank pages through its device. They go in one batch, as
/// each batch would visit all bricks several times, and are not cut at seams.
Lines TracePagedLines(Context& device, const TraceJob& job, Bricks& field,
                      const PointRounding& rounding);

} // namespace cudaflow
