#pragma once

#include "Base/Config.h"

namespace cudaflow {

/// How a time lies between two slices of a flow.
struct TimeBlend {
  CUDAFLOW_HOST_DEVICE bool IsSteady() const { return InverseGap == 0; }
  /// The share of the later slice.
  CUDAFLOW_HOST_DEVICE double WeightAt(double time) const { return (time - Earlier) * InverseGap; }
  /// The same in single precision, which counts time in steps.
  CUDAFLOW_HOST_DEVICE float WeightAt(float step) const { return FirstWeight + step * StepWeight; }

  TimeBlend WithSteps(double origin, double size) const {
    return {Earlier, InverseGap, static_cast<float>(WeightAt(origin)),
            static_cast<float>(size * InverseGap)};
  }

  double Earlier = 0;
  double InverseGap = 0;
  float FirstWeight = 0;
  float StepWeight = 0;
};

} // namespace cudaflow
