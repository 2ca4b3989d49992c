#pragma once

#include "Base/Vec.h"

namespace cudaflow {

/// GCC drops a vector size that depends on a template's parameter.
template <int Width>
struct SimdTypes;
template <>
struct SimdTypes<4> {
  using Register [[gnu::vector_size(4 * sizeof(double))]] = double;
};
template <>
struct SimdTypes<8> {
  using Register [[gnu::vector_size(8 * sizeof(double))]] = double;
};

/// Doubles in one of the CPU's vector registers. Each lane rounds as a double does, so code that is
/// written for any Real gives the same bits with these.
template <int Count>
struct Simd {
  static constexpr int Width = Count;
  using Register = typename SimdTypes<Width>::Register;
  /// Not 0 in the lanes where a comparison holds.
  using Mask = decltype(Register{} < Register{});

  Simd() = default;
  Simd(double all) : Lanes(all - Register{}) {} // NOLINT(google-explicit-constructor)

  /// The compiler makes one instruction of this loop, once it is inlined where there is one.
  template <class Vector, class Lane>
  static Vector ByLane(const Lane& lane) {
    Vector result;
#pragma omp simd
    for (int i = 0; i < Width; ++i) {
      result[i] = lane(i);
    }
    return result;
  }

  static Simd Of(const Register& lanes) {
    Simd simd;
    simd.Lanes = lanes;
    return simd;
  }

  friend Simd operator+(const Simd& a, const Simd& b) {
    return Of(a.Lanes + b.Lanes);
  }
  friend Simd operator-(const Simd& a, const Simd& b) {
    return Of(a.Lanes - b.Lanes);
  }
  friend Simd operator*(const Simd& a, const Simd& b) {
    return Of(a.Lanes * b.Lanes);
  }
  friend Simd operator/(const Simd& a, const Simd& b) {
    return Of(a.Lanes / b.Lanes);
  }
  friend Mask operator<(const Simd& a, const Simd& b) {
    return ByLane<Mask>([&](int i) { return a.Lanes[i] < b.Lanes[i] ? -1L : 0L; });
  }
  friend Mask operator<=(const Simd& a, const Simd& b) {
    return ByLane<Mask>([&](int i) { return a.Lanes[i] <= b.Lanes[i] ? -1L : 0L; });
  }

  friend Simd Sqrt(const Simd& x) {
    return Of(ByLane<Register>([&](int i) { return std::sqrt(x.Lanes[i]); }));
  }

  friend Simd Fma(const Simd& a, const Simd& b, const Simd& c) {
    return Of(
        ByLane<Register>([&](int i) { return std::fma(a.Lanes[i], b.Lanes[i], c.Lanes[i]); }));
  }

  Register Lanes;
};

template <int Width>
Simd<Width> Norm(const Vec3<Simd<Width>>& v) {
  return Sqrt(Dot(v, v));
}

/// Eight lanes take twice as long as four to divide, so they correct a product as a GPU does.
template <int Width>
Vec3<Simd<Width>> Divide(const Vec3<Simd<Width>>& v, Simd<Width> divisor, Simd<Width> reciprocal) {
  return MakeVec<3>([&](int a) {
    const Simd<Width> estimate = v[a] * reciprocal;
    return Width < 8 ? v[a] / divisor : Fma(Fma(0 - divisor, estimate, v[a]), reciprocal, estimate);
  });
}

template <int Width>
Vec3d LaneOf(const Vec3<Simd<Width>>& v, int lane) {
  return MakeVec<3>([&](int a) { return v[a].Lanes[lane]; });
}

template <int Width>
void SetLane(Vec3<Simd<Width>>& v, int lane, const Vec3d& value) {
  CUDAFLOW_UNROLL
  for (int a = 0; a < 3; ++a) {
    v[a].Lanes[lane] = value[a];
  }
}

} // namespace cudaflow
