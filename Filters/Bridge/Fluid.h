#pragma once

#include "Bridge/Selection.h"
#include "Solver/Fluid.h"

namespace cudaflow::bridge {

/// An array that must lie where the fluid's vectors do. `role` is as "the mask".
Field ImportBeside(Association vectors, const ChosenArray& chosen, const std::string& role,
                   ArrayImporter& importer);

/// As "above 0.5".
std::string Describe(const MaskRule& rule);

std::string ExplainNoFluid(const FluidOptions& fluid);
/// Empty if the solve converged.
std::string ExplainFailure(const Convergence& solve, const SolveLimits& limits);

/// With three digits, for the panel.
std::string Rough(double value);

} // namespace cudaflow::bridge
