#pragma once

#include "Mesh/Blanking.h"
#include "Runtime/Array.h"
#include "Runtime/Body.h"

// Kernel bodies that bring users' arrays into the form that the algorithms take.

namespace cudaflow {

/// Where an array's finite values lie.
struct ValueSummary {
  CUDAFLOW_HOST_DEVICE void Merge(const ValueSummary& other) {
    Ordinary.Merge(other.Ordinary);
    HugeOnes.Merge(other.HugeOnes);
    HasOrdinaryTuple = HasOrdinaryTuple || other.HasOrdinaryTuple;
  }

  /// Those below Huge, and the others.
  ValueRange Ordinary;
  ValueRange HugeOnes;
  bool HasOrdinaryTuple = false;
};

struct SummarizeValues {
  CUDAFLOW_HOST_DEVICE ValueSummary operator()(Index tuple) const {
    ValueSummary one;
    one.HasOrdinaryTuple = true;
    for (Index i = tuple * Components; i < (tuple + 1) * Components; ++i) {
      const double value = Values[i];
      const bool isOrdinary = std::abs(value) < Huge;
      one.HasOrdinaryTuple = one.HasOrdinaryTuple && isOrdinary;
      if (std::isfinite(value)) {
        (isOrdinary ? one.Ordinary : one.HugeOnes).Merge({value, value});
      }
    }
    return one;
  }

  AnyValues Values;
  int Components;
};

CUDAFLOW_HOST_DEVICE inline bool IsFillValue(double value, double fill) {
  // Unpacking may round in another way than ours did, and a float cannot hold 1e20.
  return std::abs(value - fill) <= 1e-15 * std::abs(fill) ||
         (std::abs(fill) <= std::numeric_limits<float>::max() && value == static_cast<float>(fill));
}

/// With NaN.
struct ReplaceFillValues {
  CUDAFLOW_HOST_DEVICE void operator()(Index tuple) const {
    const Index first = tuple * Components;
    bool isZero = true; // true vectors often have one component that is 0
    for (Index i = first; i < first + Components; ++i) {
      isZero = isZero && Values[i] == 0;
    }
    for (Index i = first; i < first + Components; ++i) {
      const double value = Values[i];
      bool isFill = false;
      for (Index f = 0; f < FillCount && (value != 0 || isZero); ++f) {
        isFill = isFill || IsFillValue(value, Fills[f]);
      }
      Output.Store<1>(i, {isFill ? NaN : value});
    }
  }

  AnyValues Values;
  int Components;
  const double* Fills;
  Index FillCount;
  AnyOutput Output;
};

struct InterleaveColumns {
  /// One component of an array; all zeros if it has none.
  struct Column {
    AnyValues Values;
    int Components = 0;
    int Component = 0;
  };

  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Output.Store(3 * i, MakeVec<3>([&](int c) {
                   const Column& from = Columns[c];
                   return from.Components > 0 ? from.Values[i * from.Components + from.Component]
                                              : 0.0;
                 }));
  }

  Vec3<Column> Columns;
  AnyOutput Output;
};

/// Flags the nodes that the mask leaves out, or where `Already`, unless null, has one of the bits.
struct BlankOutsideMask {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const bool isShown = Already == nullptr || (Already[i] & Bits) == 0;
    Output[i] =
        Blanking::MaskFlags(isShown && Rule.Keeps(Mask[i]), isShown ? Rule.ShareOf(Mask[i]) : 0);
  }

  AnyValues Mask;
  MaskRule Rule;
  const std::uint8_t* Already;
  std::uint8_t Bits;
  std::uint8_t* Output;
};

struct SumFlags {
  CUDAFLOW_HOST_DEVICE Sum<Index> operator()(Index i) const { return {Flags[i]}; }

  const std::int8_t* Flags;
};

} // namespace cudaflow
