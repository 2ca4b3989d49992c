#pragma once

#include "Mesh/Bounds.h"
#include "Particles/TraceOptions.h"

namespace cudaflow {

/// What the size of a step is held to, in the precision that it is taken in.
template <class Real>
struct StepLimits {
  StepLimits(const TraceOptions& options, const Grid& grid)
      : Least(static_cast<Real>(options.LeastStep())), Most(static_cast<Real>(options.MostStep())),
        Error(static_cast<Real>(options.ErrorLimitOn(grid))),
        TerminalSpeed(static_cast<Real>(options.TerminalSpeed)),
        RootOfDimension(static_cast<Real>(std::sqrt(grid.Dimension()))) {}

  /// The step that would just meet the limit, after one with this error.
  CUDAFLOW_HOST_DEVICE Real StepAfter(Real step, Real errorSquared, Real limit) const {
    // Roots round the same way on every device, which pow does not. Float is plenty for a guess.
    const auto excess = static_cast<float>(Clamp<Real>(errorSquared / Square(limit), 1e-30, 1e30));
    const float fourthRoot = std::sqrt(std::sqrt(std::sqrt(excess))); // of the error's ratio
    const float eighthRoot = std::sqrt(fourthRoot);
    const float nearlyFifthRoot = eighthRoot * std::sqrt(eighthRoot);
    const Real factor = Clamp(0.9F / (excess > 1 ? fourthRoot : nearlyFifthRoot), 0.1F, 5.0F);
    return Clamp(step * factor, Least, Most);
  }

  Real Least;
  Real Most;
  Real Error;
  Real TerminalSpeed;
  Real RootOfDimension;
};

/// TraceOptions as they apply to one grid.
struct StreamlineRules {
  /// On a curved surface the velocity jumps at each edge.
  StreamlineRules(const TraceOptions& options, const ResidentMesh& mesh, Association vectors)
      : StreamlineRules(options, mesh.Shape(),
                        vectors == Association::Cells || mesh.IsCurvedSurface()) {}

  StreamlineRules(const TraceOptions& options, const Grid& grid, bool fieldJumps)
      : Faces(grid), Unit(options.Unit), Limits(options, grid), NarrowLimits(options, grid),
        ErrorIsInCells(options.MaximumError < 0), MaximumLength(options.MaximumLength),
        FullLength(MaximumLength * (1 - 1e-12)), MaximumSteps(options.MaximumSteps),
        HasFaces(options.EndOnBoundary), SnapMargin(1e-9 * grid.SmallestCellSide()),
        FieldJumps(fieldJumps || options.Blend == Interpolation::Nearest) {}

  Bounds Faces;
  StepUnit Unit;
  StepLimits<double> Limits;
  StepLimits<float> NarrowLimits;
  bool ErrorIsInCells;
  double MaximumLength;
  /// A line this long has reached its maximum. A sum of steps may fall just short of that.
  double FullLength;
  Index MaximumSteps;
  /// Whether lines are cut at Faces. The velocity must then be clamped beyond them.
  bool HasFaces;
  double SnapMargin;
  bool FieldJumps;
};

} // namespace cudaflow
