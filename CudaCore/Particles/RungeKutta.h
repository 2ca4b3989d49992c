#pragma once

// A scheme turns the slopes of a step's stages into the step. For each stage from 1 on, its caller
// asks for the Offset from the step's start, finds the slope there, and Adds it. Time is integrated
// as a fourth coordinate, to the same order as the position.

#include "Base/Vec.h"

namespace cudaflow {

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

/// The midpoint rule, or the classical fourth-order scheme.
struct FixedStepScheme {
  static constexpr bool Adaptive = false;

  template <class Real>
  struct Memory {
    Slope<Real> Last;
    Slope<Real> Mean;
  };

  CUDAFLOW_HOST_DEVICE int StageCount() const { return FourthOrder ? 4 : 2; }

  template <class Real>
  CUDAFLOW_HOST_DEVICE void Add(Memory<Real>& step, int stage, const Slope<Real>& slope) const {
    const bool outer = stage == 0 || stage == 3;
    const Real reciprocal = outer ? Real{1} / 6 : Real{1} / 3;
    const Slope<Real> share{Divide(slope.Heading, outer ? Real{6} : Real{3}, reciprocal),
                            reciprocal * slope.TimeRate};
    step.Last = slope;
    if (stage == 0) {
      step.Mean = share;
    } else {
      step.Mean = step.Mean + share;
    }
  }

  template <class Real>
  CUDAFLOW_HOST_DEVICE Slope<Real> Offset(const Memory<Real>& step, int stage, Real h) const {
    return (stage == 3 ? h : h / 2) * step.Last;
  }

  template <class Real>
  CUDAFLOW_HOST_DEVICE Slope<Real> Result(const Memory<Real>& step, Real h) const {
    return FourthOrder ? h * step.Mean : h * step.Last;
  }

  bool FourthOrder;
};

/// Cash and Karp's embedded pair. It advances with the fifth-order result.
struct CashKarpScheme {
  static constexpr bool Adaptive = true;

  template <class Real>
  using Memory = Vec<Slope<Real>, 6>;

  CUDAFLOW_HOST_DEVICE static int StageCount() { return 6; }

  template <class Real>
  CUDAFLOW_HOST_DEVICE void Add(Memory<Real>& step, int stage, const Slope<Real>& slope) const {
    // A GPU keeps an array in registers only if every index into it is a constant.
    CUDAFLOW_UNROLL
    for (int i = 0; i < 6; ++i) {
      if (i == stage) {
        step[i] = slope;
      }
    }
  }

  template <class Real>
  CUDAFLOW_HOST_DEVICE Slope<Real> Offset(const Memory<Real>& step, int stage, Real h) const {
    return h * Combine(step, stage, Stages[stage - 1]);
  }

  template <class Real>
  CUDAFLOW_HOST_DEVICE Slope<Real> Result(const Memory<Real>& step, Real h) const {
    return h * Combine(step, 6, Fifth);
  }

  template <class Real>
  CUDAFLOW_HOST_DEVICE Vec3<Real> Error(const Memory<Real>& step, Real h) const {
    return h * Combine(step, 6, FifthLessFourth).Heading;
  }

  template <class Real>
  CUDAFLOW_HOST_DEVICE static Slope<Real> Combine(const Memory<Real>& step, int count,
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

} // namespace cudaflow
