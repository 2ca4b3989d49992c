#pragma once

#include "Mesh/RegularMesh.h"

namespace cudaflow {

/// How a time lies between two slices of a flow.
struct TimeBlend {
  CUDAFLOW_HOST_DEVICE bool IsSteady() const { return InverseGap == 0; }
  /// The share of the later slice.
  CUDAFLOW_HOST_DEVICE double WeightAt(double time) const { return (time - Earlier) * InverseGap; }

  double Earlier = 0;
  double InverseGap = 0;
};

/// A velocity that is linear in time between those of two evaluators.
template <class Evaluator>
struct TemporalEvaluator {
  using Real = typename Evaluator::Real;

  struct Cache {
    typename Evaluator::Cache Earlier;
    typename Evaluator::Cache Later;
  };

  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3<Real>& position,
                                               double time, Vec3<Real>& velocity) const {
    LocationStatus status = Earlier.Evaluate(cache.Earlier, position, velocity);
    if (status == LocationStatus::Inside && !Blend.IsSteady()) {
      Vec3<Real> later{};
      status = Later.Evaluate(cache.Later, position, later);
      velocity = Lerp(velocity, later, static_cast<Real>(Blend.WeightAt(time)));
    }
    return status;
  }

  Evaluator Earlier;
  Evaluator Later;
  TimeBlend Blend;
};

} // namespace cudaflow
