#pragma once

#include "Base/Config.h"

#include <cmath>
#include <limits>

namespace cudaflow {

constexpr double Pi = 3.14159265358979323846;
constexpr double Infinity = std::numeric_limits<double>::infinity();
constexpr double NaN = std::numeric_limits<double>::quiet_NaN();

/// Min and Max return `a` when `b` is NaN, so a running extreme skips NaN.
template <class T>
CUDAFLOW_HOST_DEVICE constexpr T Min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
CUDAFLOW_HOST_DEVICE constexpr T Max(T a, T b) {
  return b > a ? b : a;
}

/// NaN gives `low`, so the result is always safe to turn into an index.
template <class T>
CUDAFLOW_HOST_DEVICE constexpr T Clamp(T value, T low, T high) {
  return Min(high, Max(low, value));
}

template <class T>
CUDAFLOW_HOST_DEVICE constexpr T Square(T value) {
  return value * value;
}

template <class T>
CUDAFLOW_HOST_DEVICE constexpr T DivideUp(T count, T groupSize) {
  return (count + groupSize - 1) / groupSize;
}

template <class Real>
CUDAFLOW_HOST_DEVICE Real InverseSqrt(Real value) {
#ifdef __CUDA_ARCH__
  return rsqrt(value);
#else
  return 1 / std::sqrt(value);
#endif
}

} // namespace cudaflow
