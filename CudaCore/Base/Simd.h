#pragma once

#include "Base/Vec.h"

namespace cudaflow {

/// Four doubles in one of the CPU's vector registers. Each lane rounds as a double does, so code
/// that is written for any Real gives the same bits with these.
struct Simd {
  static constexpr int Width = 4;
  using Register [[gnu::vector_size(Width * sizeof(double))]] = double;
  /// Not 0 in the lanes where a comparison holds.
  using Mask = decltype(Register{} < Register{});

  Simd() = default;
  Simd(double all) : Lanes{all, all, all, all} {} // NOLINT(google-explicit-constructor)
  explicit Simd(const Register& lanes) : Lanes(lanes) {}

  friend Simd operator+(const Simd& a, const Simd& b) { return Simd(a.Lanes + b.Lanes); }
  friend Simd operator-(const Simd& a, const Simd& b) { return Simd(a.Lanes - b.Lanes); }
  friend Simd operator*(const Simd& a, const Simd& b) { return Simd(a.Lanes * b.Lanes); }
  friend Simd operator/(const Simd& a, const Simd& b) { return Simd(a.Lanes / b.Lanes); }
  friend Mask operator<(const Simd& a, const Simd& b) { return a.Lanes < b.Lanes; }
  friend Mask operator<=(const Simd& a, const Simd& b) { return a.Lanes <= b.Lanes; }

  Register Lanes;
};

inline Simd Sqrt(const Simd& x) {
  return Simd(Simd::Register{std::sqrt(x.Lanes[0]), std::sqrt(x.Lanes[1]), std::sqrt(x.Lanes[2]),
                             std::sqrt(x.Lanes[3])});
}

inline Simd Norm(const Vec3<Simd>& v) {
  return Sqrt(Dot(v, v));
}

inline Vec3<Simd> Divide(const Vec3<Simd>& v, const Simd& divisor, const Simd& /*reciprocal*/) {
  return {v[0] / divisor, v[1] / divisor, v[2] / divisor};
}

inline Vec3d LaneOf(const Vec3<Simd>& v, int lane) {
  return MakeVec<3>([&](int a) { return v[a].Lanes[lane]; });
}

inline void SetLane(Vec3<Simd>& v, int lane, const Vec3d& value) {
  CUDAFLOW_UNROLL
  for (int a = 0; a < 3; ++a) {
    v[a].Lanes[lane] = value[a];
  }
}

} // namespace cudaflow
