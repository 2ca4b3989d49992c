#pragma once

#include "Base/Values.h"
#include "Particles/TimeStepper.h"

namespace cudaflow {

template <class T>
struct CopyValues {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const { To[i] = From[i]; }

  const T* From;
  T* To;
};

struct ListPlaces {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Places[i] = {Particles[i].Position, Particles[i].Time};
  }

  const Particle* Particles;
  TrailPoint* Places;
};

/// Blends the values that two slices have at some points, by each point's time. A particle that
/// ended before these slices takes the nearer one's.
struct BlendInTime {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const double weight = Clamp(Steps.WeightAt(Points[i / Components].Time), 0.0, 1.0);
    const double blend = (1 - weight) * Earlier[i] + weight * Later[i];
    Output.Store(i, Vec<double, 1>{weight == 0 ? Earlier[i] : weight == 1 ? Later[i] : blend});
  }

  TimeSteps Steps;
  const TrailPoint* Points;
  int Components;
  const double* Earlier;
  const double* Later;
  AnyOutput Output;
};

} // namespace cudaflow
