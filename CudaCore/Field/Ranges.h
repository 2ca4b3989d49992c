#pragma once

#include "Runtime/Array.h"
#include "Runtime/Context.h"

namespace cudaflow {

/// Widens `ranges` by an array that lies where the context's kernels run.
void MeasureRanges(Context& context, const ArrayView& resident, ArrayRanges& ranges);

/// Sets the ranges of an array that the host has filled.
void MeasureRangesOnHost(Context& context, HostArray& array);

/// Up to three components and the magnitude, which is what one pass measures.
struct RangeGroup {
  CUDAFLOW_HOST_DEVICE void Merge(const RangeGroup& other) {
    CUDAFLOW_UNROLL
    for (int c = 0; c < 3; ++c) {
      Components[c].Merge(other.Components[c]);
    }
    SquaredMagnitude.Merge(other.SquaredMagnitude);
  }

  Vec3<ValueRange> Components{};
  ValueRange SquaredMagnitude;
};

/// `Values` is a pointer or AnyValues. `Width` is the number of components, or 0 if it varies.
template <class Values, int Width>
struct MeasureRangeGroup {
  CUDAFLOW_HOST_DEVICE RangeGroup operator()(Index i) const {
    const int components = Width > 0 ? Width : Components;
    const int first = Width > 0 ? 0 : FirstComponent;
    RangeGroup group;
    CUDAFLOW_UNROLL
    for (int c = 0; c < 3; ++c) {
      if (first + c < components) {
        const double value = Data[i * components + first + c];
        group.Components[c] = {value, value};
      }
    }
    if (components > 1) {
      double square = 0;
      for (int c = 0; c < components; ++c) {
        square += Square<double>(Data[i * components + c]);
      }
      group.SquaredMagnitude = {square, square};
    }
    return group;
  }

  Values Data;
  int Components;
  int FirstComponent;
};

} // namespace cudaflow
