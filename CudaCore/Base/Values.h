#pragma once

#include "Base/Vec.h"

#include <type_traits>

namespace cudaflow {

enum class ScalarType : std::uint8_t {
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Float32,
  Float64
};

/// Calls `visit` with a zero of the C++ type that `type` names.
template <class Visitor>
CUDAFLOW_HOST_DEVICE auto WithScalarType(ScalarType type, const Visitor& visit) {
  // The usual types come first, ahead of the jump table.
  if (type == ScalarType::Float32) {
    return visit(float{});
  }
  if (type == ScalarType::Float64) {
    return visit(double{});
  }
  // clang-format off
  switch (type) {
    case ScalarType::Int8: return visit(std::int8_t{});
    case ScalarType::UInt8: return visit(std::uint8_t{});
    case ScalarType::Int16: return visit(std::int16_t{});
    case ScalarType::UInt16: return visit(std::uint16_t{});
    case ScalarType::Int32: return visit(std::int32_t{});
    case ScalarType::UInt32: return visit(std::uint32_t{});
    case ScalarType::Int64: return visit(std::int64_t{});
    default: return visit(std::uint64_t{});
  }
  // clang-format on
}

template <class T>
constexpr ScalarType ScalarTypeOf() {
  if constexpr (std::is_floating_point_v<T>) {
    return sizeof(T) == 4 ? ScalarType::Float32 : ScalarType::Float64;
  } else {
    constexpr int sizeRank = (sizeof(T) > 1) + (sizeof(T) > 2) + (sizeof(T) > 4);
    return static_cast<ScalarType>(2 * sizeRank + std::is_unsigned_v<T>);
  }
}

inline std::size_t SizeOf(ScalarType type) {
  return WithScalarType(type, [](auto zero) { return sizeof(zero); });
}

constexpr bool IsReal(ScalarType type) {
  return type == ScalarType::Float32 || type == ScalarType::Float64;
}

/// Float32 if that holds every value of the type, and otherwise Float64.
inline ScalarType RealTypeHolding(ScalarType type) {
  const bool fitsFloat = type == ScalarType::Float32 || SizeOf(type) < sizeof(float);
  return fitsFloat ? ScalarType::Float32 : ScalarType::Float64;
}

/// Integers round half away from zero, as in VTK, and saturate; NaN gives 0.
template <class T>
CUDAFLOW_HOST_DEVICE T RoundTo(double value) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(value);
  } else {
    using Limits = std::numeric_limits<T>;
    if (value >= static_cast<double>(Limits::max())) {
      return Limits::max();
    }
    if (value <= static_cast<double>(Limits::min())) {
      return Limits::min();
    }
    return std::isnan(value) ? T{0} : static_cast<T>(std::round(value));
  }
}

/// Values whose type is known only at run time. Indexes like a `const double*`.
struct AnyValues {
  const void* Data = nullptr;
  ScalarType Type = ScalarType::Float64;

  CUDAFLOW_HOST_DEVICE double operator[](Index i) const {
    return WithScalarType(Type, [&](auto zero) {
      return static_cast<double>(static_cast<const decltype(zero)*>(Data)[i]);
    });
  }

  template <int N>
  CUDAFLOW_HOST_DEVICE Vec<double, N> Load(Index first) const {
    return WithScalarType(Type, [&](auto zero) {
      return MakeVec<N>([&](int i) {
        return static_cast<double>(static_cast<const decltype(zero)*>(Data)[first + i]);
      });
    });
  }

  template <class T>
  CUDAFLOW_HOST_DEVICE const T* As() const {
    return static_cast<const T*>(Data);
  }
};

struct AnyOutput {
  void* Data = nullptr;
  ScalarType Type = ScalarType::Float64;

  template <int N>
  CUDAFLOW_HOST_DEVICE void Store(Index first, const Vec<double, N>& values) const {
    WithScalarType(Type, [&](auto zero) {
      CUDAFLOW_UNROLL
      for (int i = 0; i < N; ++i) {
        static_cast<decltype(zero)*>(Data)[first + i] = RoundTo<decltype(zero)>(values[i]);
      }
    });
  }

  template <class T>
  CUDAFLOW_HOST_DEVICE T* As() const {
    return static_cast<T*>(Data);
  }

  AnyValues Values() const { return {Data, Type}; }
};

} // namespace cudaflow
