#pragma once

#include "Bridge/Attributes.h"
#include "Tracing/TraceJob.h"

class vtkPolyData;

namespace cudaflow::bridge {

/// Fills `output` as vtkStreamTracer would.
void ExportLines(Streamlines lines, const TraceOptions& options, const SampledArrays& attributes,
                 vtkPolyData* output);

/// Says how many seeds gave no line, and why. Empty if all did.
std::string ExplainMissingLines(const TraceJob& job, const TraceTally& tally, Index cells);

} // namespace cudaflow::bridge
