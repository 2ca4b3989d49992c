#pragma once

#include "Field/ResidentGrid.h"
#include "Runtime/DeviceChoice.h"

#include <optional>

namespace cudaflow {

/// The numbers are stored in users' state files.
enum class OutsideMask : std::uint8_t { Missing = 0, Solid = 1 };

struct ProjectionJob {
  /// Blanked points, or cells, count as missing.
  Domain Space;
  /// Three components.
  Field Velocity;
  /// One component, centred like the velocity. Values above the threshold are fluid.
  std::optional<ArrayView> Mask{};
  double MaskThreshold = 0.5;
  OutsideMask Outside = OutsideMask::Missing;
  double Tolerance = 1e-6;
  int MaximumIterations = 500;
  ScalarType OutputType = ScalarType::Float32;
};

struct DivergenceFigures {
  double Rms = 0;
  double Peak = 0;
};

struct Projected {
  HostArray Velocity;
  /// In the data's own units, over the nodes whose stencil reads no missing value.
  DivergenceFigures Before{};
  DivergenceFigures After{};
  /// |result - input| / |input|, over the fluid.
  double RelativeChange = 0;
  Index FluidNodes = 0;
  int Iterations = 0;
  /// As a share of the first residual.
  double Residual = 0;
  bool Converged = true;
};

/// The field nearest to the input that has no divergence by ParaView's Gradient filter's stencil.
/// docs/projection.md gives the method.
Projected Project(Context& context, const ProjectionJob& job);

Workload Forecast(const ProjectionJob& job);

} // namespace cudaflow
