#pragma once

#include "Solver/WindowKernels.h"

namespace cudaflow {

/// A few boxes of a large grid's samples, drawn at random, as a small fluid of their own.
class SampleWindows {
public:
  /// Whether they would be much smaller than a grid of this size.
  static bool AreWorthTaking(const Vec3i& size);

  /// Some of the `weights` must be above 0. They become the confidences.
  SampleWindows(Context& context, const Samples& samples, const float* weights);

private:
  Fluid Gather(Context& context, const Samples& samples, const float* weights);

  Buffer<Vec3d> Vectors;
  Buffer<float> Confidences;
  Buffer<std::uint8_t> Mask;
  Fluid Whole;

public:
  FluidNodes Nodes;
  CompactStencil Stencil;
  Samples Data;
};

} // namespace cudaflow
