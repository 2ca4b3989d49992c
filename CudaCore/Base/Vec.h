#pragma once

#include "Base/Math.h"

namespace cudaflow {

template <class T, int N>
struct Vec {
  T Values[N];

  CUDAFLOW_HOST_DEVICE constexpr T& operator[](int i) { return Values[i]; }
  CUDAFLOW_HOST_DEVICE constexpr const T& operator[](int i) const { return Values[i]; }
};

template <class T>
using Vec3 = Vec<T, 3>;
using Vec3d = Vec3<double>;
using Vec3i = Vec3<int>;

/// The vector whose i-th element is `element(i)`.
template <int N, class Element>
CUDAFLOW_HOST_DEVICE auto MakeVec(const Element& element) {
  Vec<decltype(element(0)), N> result;
  CUDAFLOW_UNROLL
  for (int i = 0; i < N; ++i) {
    result[i] = element(i);
  }
  return result;
}

template <class To, class T, int N>
CUDAFLOW_HOST_DEVICE Vec<To, N> Cast(const Vec<T, N>& v) {
  return MakeVec<N>([&](int i) { return static_cast<To>(v[i]); });
}

template <class T, int N>
CUDAFLOW_HOST_DEVICE Vec<T, N> operator+(const Vec<T, N>& a, const Vec<T, N>& b) {
  return MakeVec<N>([&](int i) { return a[i] + b[i]; });
}

template <class T, int N>
CUDAFLOW_HOST_DEVICE Vec<T, N> operator-(const Vec<T, N>& a, const Vec<T, N>& b) {
  return MakeVec<N>([&](int i) { return a[i] - b[i]; });
}

/// Element by element.
template <class T, int N>
CUDAFLOW_HOST_DEVICE Vec<T, N> operator*(const Vec<T, N>& a, const Vec<T, N>& b) {
  return MakeVec<N>([&](int i) { return a[i] * b[i]; });
}

template <class T, int N>
CUDAFLOW_HOST_DEVICE Vec<T, N> operator*(T factor, const Vec<T, N>& v) {
  return MakeVec<N>([&](int i) { return factor * v[i]; });
}

template <class T>
CUDAFLOW_HOST_DEVICE bool operator==(const Vec3<T>& a, const Vec3<T>& b) {
  return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

template <class T>
CUDAFLOW_HOST_DEVICE bool operator!=(const Vec3<T>& a, const Vec3<T>& b) {
  return !(a == b);
}

template <class T, int N>
CUDAFLOW_HOST_DEVICE Vec<T, N> Lerp(const Vec<T, N>& a, const Vec<T, N>& b, T weight) {
  return (1 - weight) * a + weight * b; // a + weight * (b - a) would lose b beside a huge a
}

template <class T>
CUDAFLOW_HOST_DEVICE T Dot(const Vec3<T>& a, const Vec3<T>& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

template <class T>
CUDAFLOW_HOST_DEVICE Vec3<T> Cross(const Vec3<T>& a, const Vec3<T>& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

template <class T>
CUDAFLOW_HOST_DEVICE T Norm(const Vec3<T>& v) {
  return std::sqrt(Dot(v, v));
}

/// The zero vector stays zero.
template <class T>
CUDAFLOW_HOST_DEVICE Vec3<T> Unit(const Vec3<T>& v) {
  const T square = Dot(v, v);
  return square > 0 ? InverseSqrt(square) * v : v;
}

/// As Unit, but slower, and rounded the same way on every device.
CUDAFLOW_HOST_DEVICE inline Vec3d Normalized(const Vec3d& v) {
  const double square = Dot(v, v);
  return square > 0 ? 1 / std::sqrt(square) * v : v;
}

/// `v / divisor`, correctly rounded, given `1 / divisor`. Division is slow on a GPU, and one
/// correction of the product gives the same bits.
template <class T>
CUDAFLOW_HOST_DEVICE Vec3<T> Divide(const Vec3<T>& v, T divisor, [[maybe_unused]] T reciprocal) {
#ifdef __CUDACC__
  return MakeVec<3>([&](int i) {
    const T estimate = v[i] * reciprocal;
    return std::fma(std::fma(-divisor, estimate, v[i]), reciprocal, estimate);
  });
#else
  using Lanes [[gnu::vector_size(4 * sizeof(T))]] = T;
  const Lanes quotient = Lanes{v[0], v[1], v[2], 0} / divisor;
  return {quotient[0], quotient[1], quotient[2]};
#endif
}

template <class T, int N>
CUDAFLOW_HOST_DEVICE bool IsFinite(const Vec<T, N>& v) {
  bool finite = true;
  CUDAFLOW_UNROLL
  for (int i = 0; i < N; ++i) {
    finite = finite && std::isfinite(v[i]);
  }
  return finite;
}

/// One of the eight corners of a box, numbered with x varying fastest.
template <class T>
CUDAFLOW_HOST_DEVICE Vec3<T> CornerOf(const Vec3<T>& low, const Vec3<T>& high, int corner) {
  return MakeVec<3>([&](int a) { return ((corner >> a) & 1) != 0 ? high[a] : low[a]; });
}

/// The number of nodes in a box of this size.
CUDAFLOW_HOST_DEVICE inline Index Volume(const Vec3i& size) {
  return Index{size[0]} * size[1] * size[2];
}

constexpr Vec3i AnySize{std::numeric_limits<int>::max(), std::numeric_limits<int>::max(),
                        std::numeric_limits<int>::max()};

inline bool FitsWithin(const Vec3i& size, const Vec3i& most) {
  return size[0] <= most[0] && size[1] <= most[1] && size[2] <= most[2];
}

/// Where a node lies in an array over a box of this size; x varies fastest.
CUDAFLOW_HOST_DEVICE inline Index Offset(const Vec3i& size, const Vec3i& node) {
  return node[0] + size[0] * (node[1] + Index{size[1]} * node[2]);
}

CUDAFLOW_HOST_DEVICE inline Vec3i NodeAt(const Vec3i& size, Index offset) {
  const Index row = offset / size[0];
  return Cast<int>(Vec3<Index>{offset % size[0], row % size[1], row / size[1]});
}

} // namespace cudaflow
