#pragma once

#include "Analyses/PolylineKernels.h"
#include "Field/TemporalEvaluator.h"

namespace cudaflow {

/// Blends the values that two slices have at some points, by each point's time, into the points'
/// rows. A particle that ended before these slices takes the nearer one's.
struct BlendInTime {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Index point = i / Components;
    const double weight = Clamp(Blend.WeightAt(Points[point].Time), 0.0, 1.0);
    const double blend = (1 - weight) * Earlier[i] + weight * Later[i];
    Rows[point * RowLength + i % Components] = weight == 0   ? Earlier[i]
                                               : weight == 1 ? Later[i]
                                                             : blend;
  }

  TimeBlend Blend;
  const TrailPoint* Points;
  int Components;
  const double* Earlier;
  const double* Later;
  Index RowLength;
  double* Rows;
};

/// Runs over the values of one attribute, which starts at `First` in the rows.
struct WriteAttribute {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const PointSource source = Sources[i / Components];
    const Index column = First + i % Components;
    double value = source.Row[column];
    if (source.RowBefore != nullptr) {
      const double before = source.RowBefore[column];
      value = IsNearest ? (source.Weight < 0.5F ? before : value)
                        : before + source.Weight * (value - before);
    }
    Output.Store<1>(i, {value});
  }

  const PointSource* Sources;
  Index First;
  int Components;
  bool IsNearest;
  AnyOutput Output;
};

struct WriteParticleArrays {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Particle& p = Particles[Sources[i].Slot];
    Ages[i] = std::abs(Trail[i].Time - Releases[p.Id / AllSeeds]);
    Ids[i] = static_cast<int>(p.Id);
    Reasons[i] = ReasonCode(p.State);
  }

  const TrailPoint* Trail;
  const PointSource* Sources;
  const Particle* Particles;
  const double* Releases;
  Index AllSeeds;
  double* Ages;
  int* Ids;
  int* Reasons;
};

} // namespace cudaflow
