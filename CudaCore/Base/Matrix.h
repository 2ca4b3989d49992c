#pragma once

#include "Base/Vec.h"

namespace cudaflow {

/// Three rows.
template <class T>
using Mat3 = Vec3<Vec3<T>>;
using Mat3d = Mat3<double>;

constexpr Mat3d Identity{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

template <class T>
CUDAFLOW_HOST_DEVICE Vec3<T> Apply(const Mat3<T>& m, const Vec3<T>& v) {
  return {Dot(m[0], v), Dot(m[1], v), Dot(m[2], v)};
}

template <class T>
CUDAFLOW_HOST_DEVICE Mat3<T> Transpose(const Mat3<T>& m) {
  return MakeVec<3>([&](int row) { return Vec3<T>{m[0][row], m[1][row], m[2][row]}; });
}

template <class To>
Mat3<To> CastMatrix(const Mat3d& m) {
  return {Cast<To>(m[0]), Cast<To>(m[1]), Cast<To>(m[2])};
}

CUDAFLOW_HOST_DEVICE inline double Determinant(const Mat3d& m) {
  return Dot(m[0], Cross(m[1], m[2]));
}

CUDAFLOW_HOST_DEVICE inline Mat3d Inverse(const Mat3d& m) {
  const double scale = 1 / Determinant(m);
  return Transpose(
      Mat3d{scale * Cross(m[1], m[2]), scale * Cross(m[2], m[0]), scale * Cross(m[0], m[1])});
}

} // namespace cudaflow
