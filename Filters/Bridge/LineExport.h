#pragma once

#include "Analyses/TraceJob.h"
#include "Bridge/Attributes.h"

class vtkPolyData;

namespace cudaflow::bridge {

/// Fills `output` as vtkStreamTracer would.
void ExportLines(Streamlines lines, const TraceOptions& options, const SampledArrays& attributes,
                 vtkPolyData* output);

/// The seeds, the steps, and the lines that ended for each reason that came up, with their labels.
std::vector<std::pair<const char*, Index>> CountLines(const TraceJob& job, const TraceTally& tally);

/// A sentence to add to an error, if none of the seeds is within the grid's bounds.
std::string RemarkOnSeeds(const Grid& grid, const ArrayView& seeds);

/// Says how many seeds gave no line, and why. Empty if all did.
std::string ExplainMissingLines(const TraceJob& job, const TraceTally& tally, Index cells);

} // namespace cudaflow::bridge
