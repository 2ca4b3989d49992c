#pragma once

#include "Analyses/Lines.h"
#include "Analyses/TraceJob.h"

namespace cudaflow {

/// The distance for a readable picture of this data.
double UsualSeparation(const PartitionedGrid& data);

/// Streamlines that start this far from all others, and end at half of that (Jobard and Lefer
/// 1997). The job's seeds are not used. docs/evenly-spaced.md gives the method.
Lines TraceEvenlySpaced(Context& context, TraceJob job, double separation);

} // namespace cudaflow
