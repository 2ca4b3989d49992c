#pragma once

#include "Bridge/Selection.h"
#include "Solver/Fluid.h"

class vtkDataObject;
class vtkDataSetAttributes;

namespace cudaflow::bridge {

/// The values of an array that must lie where the fluid's vectors do. `role` is as "the mask".
ArrayView ViewBeside(const Field& vectors, const ChosenArray& chosen, const std::string& role,
                     ArrayImporter& importer);

/// Makes `output` a shallow copy of `input`, and returns its arrays of this association.
vtkDataSetAttributes* PassInput(vtkDataSet* input, Association association, vtkDataObject* output);

/// As "above 0.5".
std::string Describe(const MaskRule& rule);

std::string ExplainNoFluid(const Fluid& fluid);
/// Empty if the solve converged.
std::string ExplainFailure(const Convergence& solve, const SolveLimits& limits);

/// With three digits, for the panel.
std::string Rough(double value);

} // namespace cudaflow::bridge
