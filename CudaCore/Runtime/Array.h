#pragma once

#include "Base/Error.h"
#include "Base/Values.h"
#include "Base/Vec.h"
#include "Runtime/DeviceCache.h"
#include "Runtime/HostPool.h"

#include <vector>

namespace cudaflow {

struct ArrayType {
  std::size_t TupleBytes() const { return Components * SizeOf(Type); }

  ScalarType Type = ScalarType::Float64;
  int Components = 1;
};

/// Someone else's interleaved array. It is only ever read.
struct ArrayView {
  template <class T>
  static ArrayView Of(const std::vector<T>& values, int components = 1) {
    return {{values.data(), ScalarTypeOf<T>()},
            components,
            static_cast<Index>(values.size()) / components};
  }

  std::size_t TupleBytes() const { return Components * SizeOf(Values.Type); }
  std::size_t Bytes() const { return Tuples * TupleBytes(); }

  ArrayView Slice(Index first, Index count) const {
    return {{Values.As<char>() + first * TupleBytes(), Values.Type}, Components, count, {}, OnGpu};
  }

  AnyValues Values;
  int Components = 1;
  Index Tuples = 0;
  ArrayIdentity Identity{};
  /// Whether it lies in the GPU's memory, where only kernels can read it.
  bool OnGpu = false;
};

inline void RequireTuples(const ArrayView& array, Index count) {
  if (array.Tuples != count) {
    throw Error("An array has ", array.Tuples, " tuples, but its grid needs ", count,
                ". Check the reader.");
  }
}

inline void RequireTuples(const ArrayView& array, const Vec3i& size) {
  RequireTuples(array, Volume(size));
}

/// The least and greatest of some values, NaN left out. Empty while Low > High.
struct ValueRange {
  CUDAFLOW_HOST_DEVICE void Merge(const ValueRange& other) {
    Low = Min(Low, other.Low);
    High = Max(High, other.High);
  }

  double Low = Infinity;
  double High = -Infinity;
};

struct ArrayRanges {
  void Merge(const ArrayRanges& other) {
    Components.resize(other.Components.size());
    for (std::size_t c = 0; c < Components.size(); ++c) {
      Components[c].Merge(other.Components[c]);
    }
    SquaredMagnitude.Merge(other.SquaredMagnitude);
  }

  std::vector<ValueRange> Components;
  ValueRange SquaredMagnitude;
};

/// No velocity is this large in any unit, and the usual fill values from 1e20 on are.
constexpr double Huge = 1e19;

/// What one quick pass over an array's bytes tells.
struct Fingerprint {
  CUDAFLOW_HOST_DEVICE void Merge(const Fingerprint& other) {
    Checksum += other.Checksum;
    HugeBits |= other.HugeBits;
  }

  /// Whether some finite value is Huge or more, of either sign.
  bool HasHugeValues() const { return HugeBits != 0; }

  std::uint64_t Checksum = 0;
  std::uint64_t HugeBits = 0;
};

/// A finished result.
struct HostArray {
  ArrayView View() const {
    const bool onGpu = !Memory && DeviceCopy;
    return {{onGpu ? DeviceCopy.get() : Memory.get(), Type}, Components, Tuples, {}, onGpu};
  }

  template <class T>
  T* As() const {
    return static_cast<T*>(Memory.get());
  }

  /// Null if the result is only in DeviceCopy: see Context::KeepsResultsOnGpu.
  HostMemory Memory;
  ScalarType Type = ScalarType::Float64;
  int Components = 1;
  Index Tuples = 0;
  /// No components if the ranges were not measured.
  ArrayRanges Ranges{};
  /// The same values on the GPU that made them, if they were kept for the next filter.
  std::shared_ptr<const void> DeviceCopy{};
  const Gpu* DeviceCopyCard = nullptr;
  Fingerprint DeviceCopyFingerprint{};
};

/// Uninitialised, with the type and the components of `model`.
inline HostArray AllocateLike(const ArrayView& model, Index tuples, Gpu* pinFor) {
  return {HostMemory(host_pool::Allocate(tuples * model.TupleBytes(), pinFor)), model.Values.Type,
          model.Components, tuples};
}

/// Uninitialised, for the host to fill.
template <class T>
HostArray AllocateHostArray(Index tuples, int components = 1) {
  return {HostMemory(host_pool::Allocate(tuples * components * sizeof(T))), ScalarTypeOf<T>(),
          components, tuples};
}

} // namespace cudaflow
