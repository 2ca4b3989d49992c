#pragma once

#include "Particles/FlowSeries.h"
#include "Solver/Project.h"

namespace cudaflow {

struct PressureJob : ProjectionJob {
  double Density = 1;
  /// Dynamic.
  double Viscosity = 0;
  /// Its slices are fluids like the data, which is that at `Time`.
  FlowSeries Series{};
  double Time = 0;
  /// A unit of those times, as a length over a speed.
  double TimeScale = 1;
};

struct PressureField : Convergence {
  HostArray Pressure;
  /// Where each rank's Pressure lies in the grid.
  std::vector<ArrayExtent> Layout{};
  Index FluidNodes = 0;
  /// Those whose gradient lacks a term.
  Index RoughNodes = 0;
};

/// The pressure of mean 0 that best meets the momentum equation. docs/pressure.md gives the method.
PressureField ComputePressure(Context& context, const PressureJob& job);

} // namespace cudaflow
