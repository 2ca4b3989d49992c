#pragma once

#include "Field/Taps.h"
#include "Mesh/Mesh.h"

namespace cudaflow {

// The numbers of these enumerations are stored in users' state files, and follow vtkStreamTracer.
enum class Integrator : std::uint8_t { RungeKutta2 = 0, RungeKutta4 = 1, RungeKutta45 = 2 };
enum class TraceDirection : std::uint8_t { Forward = 0, Backward = 1, Both = 2 };
enum class StepUnit : std::uint8_t {
  Length = 1,
  CellLength = 2,
  Time = 3,
  CellLengthAlongFlow = 4
};
enum class Precision : std::uint8_t { Double = 0, Single = 1 };

/// For a CostEstimate of particles' steps.
constexpr double DoubleShareOf(Precision arithmetic) {
  return arithmetic == Precision::Single ? 0.02 : 0.4;
}

struct TraceOptions {
  /// The share of a cell that a negative MaximumError stands for.
  static constexpr double UsualError = 1e-6;

  /// Throws Error for settings that describe no line.
  void Validate() const;

  double LeastStep() const { return MinimumStep > 0 ? MinimumStep : InitialStep; }
  double MostStep() const { return MaximumStep > 0 ? MaximumStep : InitialStep; }
  double FirstStep() const {
    const bool adapts = Method == Integrator::RungeKutta45 && MaximumError != 0;
    return adapts ? Clamp(InitialStep, LeastStep(), MostStep()) : InitialStep;
  }
  /// MaximumError, or what a negative one stands for on this grid.
  double ErrorLimitOn(const Grid& grid) const;
  /// How far outside a position still counts as inside. Lines that are not cut at the boundary
  /// follow vtkStreamTracer.
  double ToleranceOn(const Grid& grid) const {
    return EndOnBoundary ? grid.SeedTolerance() : grid.IsImage() ? 1e-4 * grid.Diagonal() : 0;
  }
  /// Float32, unless that would merge neighbouring points.
  bool NeedsDoublePoints(const ResidentMesh& mesh) const;

  Integrator Method = Integrator::RungeKutta45;
  TraceDirection Direction = TraceDirection::Both;
  StepUnit Unit = StepUnit::CellLengthAlongFlow;
  double InitialStep = 0.2;
  /// For RK45. InitialStep stands in for a bound that is 0 or less.
  double MinimumStep = 0.01;
  double MaximumStep = 0.5;
  /// For RK45, as a distance. Negative: a millionth of a cell. Zero: the step is never adapted.
  double MaximumError = -1;
  /// As in vtkStreamTracer, N allows N + 1 steps.
  Index MaximumSteps = 2000;
  double MaximumLength = 1;
  double TerminalSpeed = 0;
  bool EndOnBoundary = true;
  bool EndPointsOnly = false;
  bool ComputeVorticity = true;
  /// Single applies to plainly trilinear float fields.
  Precision Arithmetic = Precision::Double;
  Interpolation Blend = Interpolation::Linear;
  /// Whether lines are cut at periodic seams and brought back into the grid.
  bool WrapPeriodicLines = true;
};

} // namespace cudaflow
