#pragma once

#include "Bridge/Fluid.h"
#include "Bridge/GridOutput.h"
#include "Solver/Project.h"
#include "Update.h"

namespace cudaflow {

/// With the type of the output, for a job that has its data.
void SetLimits(ProjectionJob& job, const SolveLimitsProperties& properties);

/// Makes the output a copy of the input, and calls `solve` for each of its grids.
void ForEachProjection(
    Update& update, const ProjectionProperties& properties,
    const std::function<void(const ProjectionJob&, const bridge::GridOutput&)>& solve);

/// Reports the solver's figures, and adds them to the output. Returns false after a warning.
bool ReportSolve(Update& update, const ProjectionJob& job, const Convergence& solve,
                 Index fluidNodes, const bridge::GridOutput& output);

} // namespace cudaflow
