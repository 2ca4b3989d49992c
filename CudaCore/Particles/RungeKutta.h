#pragma once

#include "Base/Vec.h"

#include <type_traits>

namespace cudaflow {

// A scheme turns the slopes of a step's stages into the step. For each stage from 1 on, its caller
// asks for the Offset from the step's start, finds the slope there, and Adds it. A slope is a
// velocity, or for steps in arc length a Slope, which integrates time as a fourth coordinate.

/// How position and time change with the parameter that is stepped.
template <class Real>
struct Slope {
  Vec3<Real> Heading;
  Real TimeRate;
};

template <class Real>
CUDAFLOW_HOST_DEVICE Slope<Real> operator+(const Slope<Real>& a, const Slope<Real>& b) {
  return {a.Heading + b.Heading, a.TimeRate + b.TimeRate};
}

template <class Real>
CUDAFLOW_HOST_DEVICE Slope<Real> operator*(Real factor, const Slope<Real>& slope) {
  return {factor * slope.Heading, factor * slope.TimeRate};
}

/// In double it is correctly rounded, as in VTK.
template <class Real>
CUDAFLOW_HOST_DEVICE Slope<Real> ShareOf(const Slope<Real>& slope, [[maybe_unused]] Real divisor,
                                         Real reciprocal) {
  if constexpr (std::is_same_v<Real, float>) {
    return reciprocal * slope;
  } else {
    return {Divide(slope.Heading, divisor, reciprocal), reciprocal * slope.TimeRate};
  }
}

template <class Real>
CUDAFLOW_HOST_DEVICE Vec3<Real> ShareOf(const Vec3<Real>& velocity, Real /*divisor*/,
                                        Real reciprocal) {
  return reciprocal * velocity;
}

/// The midpoint rule, or the classical fourth-order scheme.
struct FixedStepScheme {
  static constexpr bool Adaptive = false;

  template <class S>
  struct Memory {
    S Last;
    S Mean;
  };

  CUDAFLOW_HOST_DEVICE int StageCount() const { return FourthOrder ? 4 : 2; }

  /// The share of the step at which a stage lies.
  template <class Real = double>
  CUDAFLOW_HOST_DEVICE static Real Node(int stage) {
    return stage == 0 ? 0 : stage == 3 ? 1 : Real{0.5};
  }

  template <class Real, class S>
  CUDAFLOW_HOST_DEVICE void Add(Memory<S>& step, int stage, const S& slope) const {
    if (stage == 0) {
      step = {slope, ShareOf(slope, Real{6}, Real{1} / 6)};
    } else {
      Accumulate<Real>(step, stage, slope);
    }
  }

  /// Does for any stage of a step whose memory started at zero.
  template <class Real, class S>
  CUDAFLOW_HOST_DEVICE void Accumulate(Memory<S>& step, int stage, const S& slope) const {
    const bool outer = stage == 0 || stage == 3;
    step = {slope, step.Mean + ShareOf(slope, outer ? Real{6} : Real{3},
                                       outer ? Real{1} / 6 : Real{1} / 3)};
  }

  template <class S, class Real>
  CUDAFLOW_HOST_DEVICE S Offset(const Memory<S>& step, int stage, Real h) const {
    return (stage == 3 ? h : h / 2) * step.Last;
  }

  template <class S, class Real>
  CUDAFLOW_HOST_DEVICE S Result(const Memory<S>& step, Real h) const {
    return FourthOrder ? h * step.Mean : h * step.Last;
  }

  bool FourthOrder;
};

/// Ralston's third-order scheme.
struct RalstonScheme {
  template <class S>
  using Memory = Vec3<S>;

  CUDAFLOW_HOST_DEVICE static constexpr int StageCount() { return 3; }
  CUDAFLOW_HOST_DEVICE static double Node(int stage) { return stage == 1 ? 0.5 : 0.75; }

  template <class Real, class S>
  CUDAFLOW_HOST_DEVICE void Add(Memory<S>& step, int stage, const S& slope) const {
    step[stage] = slope;
  }

  template <class S, class Real>
  CUDAFLOW_HOST_DEVICE S Offset(const Memory<S>& step, int stage, Real h) const {
    return Node(stage) * h * step[stage - 1];
  }

  template <class S, class Real>
  CUDAFLOW_HOST_DEVICE S Result(const Memory<S>& step, Real h) const {
    return h / 9 * (Real{2} * step[0] + Real{3} * step[1] + Real{4} * step[2]);
  }
};

/// Cash and Karp's embedded pair. It advances with the fifth-order result.
struct CashKarpScheme {
  static constexpr bool Adaptive = true;

  template <class S>
  using Memory = Vec<S, 6>;

  CUDAFLOW_HOST_DEVICE static int StageCount() { return 6; }

  template <class Real>
  CUDAFLOW_HOST_DEVICE void Add(Memory<Slope<Real>>& step, int stage,
                                const Slope<Real>& slope) const {
    // A GPU keeps an array in registers only if every index into it is a constant.
    CUDAFLOW_UNROLL
    for (int i = 0; i < 6; ++i) {
      if (i == stage) {
        step[i] = slope;
      }
    }
  }

  template <class Real>
  CUDAFLOW_HOST_DEVICE Slope<Real> Offset(const Memory<Slope<Real>>& step, int stage,
                                          Real h) const {
    return h * Combine(step, stage, Stages[stage - 1]);
  }

  template <class Real>
  CUDAFLOW_HOST_DEVICE Slope<Real> Result(const Memory<Slope<Real>>& step, Real h) const {
    return h * Combine(step, 6, Fifth);
  }

  template <class Real>
  CUDAFLOW_HOST_DEVICE Vec3<Real> Error(const Memory<Slope<Real>>& step, Real h) const {
    return h * Combine(step, 6, FifthLessFourth).Heading;
  }

  template <class Real>
  CUDAFLOW_HOST_DEVICE static Slope<Real> Combine(const Memory<Slope<Real>>& step, int count,
                                                  const double* weights) {
    Slope<Real> sum{};
    CUDAFLOW_UNROLL
    for (int i = 0; i < 6; ++i) {
      if (i < count) {
        sum = sum + static_cast<Real>(weights[i]) * step[i];
      }
    }
    return sum;
  }

  // Members, so that they reach a GPU with the kernel's other arguments.
  double Stages[5][5] = {
      {1.0 / 5},
      {3.0 / 40, 9.0 / 40},
      {3.0 / 10, -9.0 / 10, 6.0 / 5},
      {-11.0 / 54, 5.0 / 2, -70.0 / 27, 35.0 / 27},
      {1631.0 / 55296, 175.0 / 512, 575.0 / 13824, 44275.0 / 110592, 253.0 / 4096}};
  double Fifth[6] = {37.0 / 378, 0, 250.0 / 621, 125.0 / 594, 0, 512.0 / 1771};
  double FifthLessFourth[6] = {Fifth[0] - 2825.0 / 27648,
                               0,
                               Fifth[2] - 18575.0 / 48384,
                               Fifth[3] - 13525.0 / 55296,
                               -277.0 / 14336,
                               Fifth[5] - 1.0 / 4};
};

/// One whole step. `slopeAt(offset, share of the step)` gives the slopes after the first.
template <class Scheme, class S, class SlopeAt>
CUDAFLOW_HOST_DEVICE S RungeKuttaStep(const Scheme& scheme, const S& first, double h,
                                      const SlopeAt& slopeAt) {
  typename Scheme::template Memory<S> stages{};
  scheme.template Add<double>(stages, 0, first);
  for (int stage = 1; stage < scheme.StageCount(); ++stage) {
    scheme.template Add<double>(stages, stage,
                                slopeAt(scheme.Offset(stages, stage, h), scheme.Node(stage)));
  }
  return scheme.Result(stages, h);
}

} // namespace cudaflow
