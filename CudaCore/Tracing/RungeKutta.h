#pragma once

// Each scheme takes one step of size h along `slopeAt(move, elapsed, slope)`, which gives the
// slope at an offset from the step's start and returns ParticleState::Moving if there is one.
// Time is integrated as a fourth coordinate, to the same order as the position.

#include "Tracing/Particle.h"

namespace cudaflow {

/// How position and time change with the parameter that is stepped.
template <class Real>
struct Slope {
  Vec3<Real> Heading;
  Real Pace;
};

template <class Real>
struct Stride {
  Vec3<Real> Move;
  Real Elapsed;
  Real ErrorSquared;
};

/// The midpoint rule, or the classical fourth-order scheme. One loop serves both and holds the
/// only copy of the sampler, which keeps the kernel small.
struct FixedStepScheme {
  static constexpr bool Adaptive = false;

  template <class Real, class SlopeAt>
  CUDAFLOW_HOST_DEVICE ParticleState operator()(const SlopeAt& slopeAt, Slope<Real> slope, Real h,
                                                Stride<Real>& stride) const {
    const auto share = [](const Slope<Real>& k, bool outer) {
      const Real divisor = outer ? 6 : 3;
      const Real reciprocal = outer ? Real{1} / 6 : Real{1} / 3;
      return Slope<Real>{Divide(k.Heading, divisor, reciprocal), reciprocal * k.Pace};
    };
    Slope<Real> mean = share(slope, true);
    CUDAFLOW_NO_UNROLL
    for (int stage = 1; stage < (FourthOrder ? 4 : 2); ++stage) {
      const Real reach = stage == 3 ? h : h / 2;
      const ParticleState state = slopeAt(reach * slope.Heading, reach * slope.Pace, slope);
      if (state != ParticleState::Moving) {
        return state;
      }
      const Slope<Real> part = share(slope, stage == 3);
      mean = {mean.Heading + part.Heading, mean.Pace + part.Pace};
    }
    if (!FourthOrder) {
      mean = slope;
    }
    stride = {h * mean.Heading, h * mean.Pace, 0};
    return ParticleState::Moving;
  }

  bool FourthOrder;
};

/// Cash and Karp's embedded pair. It advances with the fifth-order result.
struct CashKarpScheme {
  static constexpr bool Adaptive = true;

  template <class Real, class SlopeAt>
  CUDAFLOW_HOST_DEVICE ParticleState operator()(const SlopeAt& slopeAt, const Slope<Real>& first,
                                                Real h, Stride<Real>& stride) const {
    Slope<Real> slopes[6];
    slopes[0] = first;
    const auto combine = [&](int count, const double* weights) {
      Slope<Real> sum{};
      for (int i = 0; i < count; ++i) {
        const auto weight = static_cast<Real>(weights[i]);
        sum = {sum.Heading + weight * slopes[i].Heading, sum.Pace + weight * slopes[i].Pace};
      }
      return Slope<Real>{h * sum.Heading, h * sum.Pace};
    };
    CUDAFLOW_NO_UNROLL
    for (int stage = 1; stage < 6; ++stage) {
      const Slope<Real> offset = combine(stage, Stages[stage - 1]);
      Slope<Real> slope;
      const ParticleState state = slopeAt(offset.Heading, offset.Pace, slope);
      if (state != ParticleState::Moving) {
        return state;
      }
      slopes[stage] = slope;
    }
    const Slope<Real> step = combine(6, Fifth);
    const Vec3<Real> error = combine(6, FifthLessFourth).Heading;
    stride = {step.Heading, step.Pace, Dot(error, error)};
    return ParticleState::Moving;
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
