#pragma once

#include "Base/Math.h"

// Unlike the library's, these are made of operations that round the same way on every device.
namespace cudaflow::portable {

/// 1 - x² / (first (first + 1)) + ..., which is enough for |x| up to a little over π / 2.
CUDAFLOW_HOST_DEVICE inline double AlternatingSeries(double x, int first) {
  double sum = 1;
  CUDAFLOW_UNROLL
  for (int term = 10; term >= 0; --term) {
    const int n = first + 2 * term;
    sum = 1 - 1.0 / (n * (n + 1)) * (x * x) * sum;
  }
  return sum;
}

CUDAFLOW_HOST_DEVICE inline double SinOfLatitude(double radians) {
  return radians * AlternatingSeries(radians, 2);
}

CUDAFLOW_HOST_DEVICE inline double CosOfLatitude(double radians) {
  return Max(0.0, AlternatingSeries(radians, 1));
}

/// It is quickest for small angles.
CUDAFLOW_HOST_DEVICE inline double Atan2(double y, double x) {
  const double base = x < 0 ? std::copysign(Pi, y) : 0;
  double factor = x < 0 ? -1 : 1;
  for (x = std::abs(x); 16 * std::abs(y) > x; factor *= 2) {
    x += std::sqrt(x * x + y * y); // which halves the angle
  }
  const double tangent = x == 0 ? 0 : y / x;
  double series = 0;
  CUDAFLOW_UNROLL
  for (int odd = 13; odd >= 1; odd -= 2) {
    series = 1.0 / odd - tangent * tangent * series;
  }
  return base + factor * tangent * series;
}

} // namespace cudaflow::portable
