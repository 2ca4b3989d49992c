#include "Bridge/Fluid.h"

#include <vtkDataSet.h>

namespace cudaflow::bridge {

Field ImportBeside(Association vectors, const ChosenArray& chosen, const std::string& role,
                   ArrayImporter& importer) {
  if (chosen.At != vectors) {
    const bool onPoints = vectors == Association::Points;
    throw Error("The vectors are on ", onPoints ? "points" : "cells", " and ", role,
                " is not. Apply ", onPoints ? "Cell Data to Point Data" : "Point Data to Cell Data",
                " to ", role, '.');
  }
  return {importer.View(chosen.Array), vectors};
}

std::string Describe(const MaskRule& rule) {
  return Concat(rule.IsInverted ? "at most " : "above ", rule.Threshold);
}

std::string ExplainNoFluid(const FluidOptions& fluid) {
  if (!fluid.HasMask) {
    return "There is no fluid: every vector is NaN, infinite or blanked.";
  }
  return Concat("There is no fluid: no point has both finite vectors and a mask value ",
                Describe(fluid.InMask),
                ". Change Mask Threshold or Invert Mask, or choose another Mask.");
}

std::string ExplainFailure(const Convergence& solve, const SolveLimits& limits) {
  if (solve.Converged) {
    return {};
  }
  return Concat("The solver did not converge: after ", solve.Iterations, " iterations ",
                solve.Residual, " of the residual is left, and Tolerance is ", limits.Tolerance,
                ". Raise Maximum Iterations or Tolerance.");
}

std::string Rough(double value) {
  return Concat(std::setprecision(3), value);
}

} // namespace cudaflow::bridge
