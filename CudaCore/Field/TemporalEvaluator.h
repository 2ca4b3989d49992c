#pragma once

#include "Field/TimeBlend.h"
#include "Field/UniformEvaluator.h"

namespace cudaflow {

/// A velocity that is linear in time between those of two evaluators.
template <class Evaluator>
struct TemporalEvaluator {
  using Real = typename Evaluator::Real;

  struct Cache {
    typename Evaluator::Cache Earlier;
    typename Evaluator::Cache Later;
  };

  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3<Real>& position, Real time,
                                               Vec3<Real>& velocity) const {
    LocationStatus status = Earlier.Evaluate(cache.Earlier, position, velocity);
    if (status == LocationStatus::Inside && !Blend.IsSteady()) {
      Vec3<Real> later{};
      status = Later.Evaluate(cache.Later, position, later);
      velocity = Lerp(velocity, later, Blend.WeightAt(time));
    }
    return status;
  }

  Evaluator Earlier;
  Evaluator Later;
  TimeBlend Blend;
};

/// The slices of a uniform mesh hide no cells, so a position is located once for both. They must be
/// two: a steady flow is a fifth quicker without the registers for the second.
template <class Voxels, class RealType>
struct TemporalEvaluator<UniformEvaluator<Voxels, RealType>> {
  using Real = RealType;
  using Evaluator = UniformEvaluator<Voxels, Real>;

  struct Cache : Evaluator::Cache {
    typename Evaluator::Kept LaterValues{};
  };

  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3<Real>& position, Real time,
                                               Vec3<Real>& velocity) const {
    Vec3<Real> weight;
    const LocationStatus status = Earlier.Relocate(cache, position, weight, [&](const auto& place) {
      cache.LaterValues = Evaluator::Kept::Fetch(Later.Vectors, place.Lo, place.Hi);
    });
    if (status != LocationStatus::Inside) {
      return status;
    }
    const Vec3<Real> earlier = Earlier.Blend(cache, cache.Values, weight);
    const Vec3<Real> later = Earlier.Blend(cache, cache.LaterValues, weight);
    return Earlier.Finish(Lerp(earlier, later, Blend.WeightAt(time)), velocity);
  }

  Evaluator Earlier;
  Evaluator Later;
  TimeBlend Blend;
};

/// A velocity that is the same at all times.
template <class Evaluator>
struct SteadyEvaluator : Evaluator {
  using Real = typename Evaluator::Real;

  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(typename Evaluator::Cache& cache,
                                               const Vec3<Real>& position, Real /*time*/,
                                               Vec3<Real>& velocity) const {
    return Evaluator::Evaluate(cache, position, velocity);
  }
};

} // namespace cudaflow
