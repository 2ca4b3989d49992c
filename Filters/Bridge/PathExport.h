#pragma once

#include "Analyses/Pathlines.h"
#include "Bridge/Attributes.h"

class vtkPolyData;

namespace cudaflow::bridge {

void ExportPaths(Context& context, Paths paths, PathOutput kind, const SampledArrays& attributes,
                 vtkPolyData* output);

/// The steps, and the particles in each state that came up, with their labels.
std::vector<std::pair<const char*, Index>> CountParticles(const Paths& paths);

/// Says how many seeds are outside, or why the output is empty. Empty if all is well.
std::string ExplainMissingPaths(const PathJob& job, const Paths& paths);

} // namespace cudaflow::bridge
