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

/// By bisection, the last number from `first` to `last` that `isReached`, or else `first`.
template <class Predicate>
CUDAFLOW_HOST_DEVICE int LastReached(int first, int last, const Predicate& isReached) {
  while (first < last) {
    const int middle = last - (last - first) / 2;
    const bool reached = isReached(middle);
    first = reached ? middle : first;
    last = reached ? last : middle - 1;
  }
  return first;
}

/// Saturates far outside any grid. NaN gives some number.
template <class Real>
CUDAFLOW_HOST_DEVICE int FloorToInt(Real value) {
#ifdef __CUDA_ARCH__
  return sizeof(Real) == sizeof(float) ? __float2int_rd(value) : __double2int_rd(value);
#else
  constexpr Real limit = 2147483520; // the largest float below 2^31
  return static_cast<int>(std::floor(Clamp(value, -limit, limit)));
#endif
}

/// log(1 + x) for finite x above -1, within a few ulp. Unlike the library's, it is made of
/// operations that round the same way on every device.
CUDAFLOW_HOST_DEVICE inline double Log1p(double x) {
  constexpr double rootOfHalf = 0.70710678118654752;
  constexpr double logOfTwo = 0.69314718055994531;
  int exponent = 0;
  double mantissa = std::frexp(1 + x, &exponent);
  if (mantissa < rootOfHalf) {
    mantissa *= 2;
    --exponent;
  }
  const double excess = exponent == 0 ? x : mantissa - 1; // 1 + x has lost the end of a small x
  const double s = excess / (2 + excess);
  double series = 0; // of atanh(s) / s
  for (int odd = 21; odd >= 1; odd -= 2) {
    series = 1.0 / odd + s * s * series;
  }
  return exponent * logOfTwo + 2 * s * series;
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
