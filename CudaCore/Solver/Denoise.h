#pragma once

#include "Solver/Project.h"

namespace cudaflow {

/// Its data may have one more field than the fluid: each sample's confidence.
struct DenoiseJob : ProjectionJob {
  /// Negative for the one that cross-validation finds best.
  double Smoothing = -1;
  bool DivergenceFree = true;
  bool RejectsOutliers = true;
};

struct Denoised : Convergence {
  HostArray Velocity;
  /// Of SampleState.
  HostArray States;
  double Smoothing = 0;
  Index Samples = 0;
  Index Outliers = 0;
};

/// The smooth field that is nearest to noisy vectors, on one rank. docs/denoise.md gives the
/// method.
Denoised Denoise(Context& context, const DenoiseJob& job);

} // namespace cudaflow
