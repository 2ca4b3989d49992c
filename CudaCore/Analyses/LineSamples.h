#pragma once

#include "Analyses/TraceJob.h"

namespace cudaflow {

/// The tuple sizes of the columns that are sampled at a line's points: each attribute, and with
/// ComputeVorticity the velocity, the vorticity and the angular velocity, in double.
std::vector<std::size_t> ColumnsAlongLines(const TraceJob& job);

/// Fills those columns. `flow` is the job's data, or a block of it.
void SampleAlongLines(Context& context, const TraceJob& job, const ResidentData& flow,
                      const Positions& positions, Index count, const std::vector<void*>& columns);

} // namespace cudaflow
