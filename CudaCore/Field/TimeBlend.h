#pragma once

#include "Base/Config.h"

namespace cudaflow {

/// How a time lies between two slices of a flow.
struct TimeBlend {
  CUDAFLOW_HOST_DEVICE bool IsSteady() const { return InverseGap == 0; }
  /// The share of the later slice.
  CUDAFLOW_HOST_DEVICE double WeightAt(double time) const { return (time - Earlier) * InverseGap; }

  double Earlier = 0;
  double InverseGap = 0;
};

} // namespace cudaflow
