#pragma once

#include "Mesh/Bounds.h"
#include "Mesh/Chart.h"

namespace cudaflow {

/// Puts an evaluator into any coordinates. Its velocities and lengths are physical, and a stepper
/// takes each step in a Chart: it calls CentreChart, and Displace and InChart at each stage.
template <class Evaluator>
struct CurvilinearEvaluator : Evaluator {
  struct Cache : Evaluator::Cache {
    Chart Map;
  };

  CUDAFLOW_HOST_DEVICE void CentreChart(Cache& cache, const Vec3d& position) const {
    cache.Map.CentreAt(Space, position);
  }

  CUDAFLOW_HOST_DEVICE Vec3d Displace(Cache& cache, const Vec3d& offset) const {
    return cache.Map.MoveBy(Space, offset);
  }

  /// Of a vector at the last position that Displace gave.
  CUDAFLOW_HOST_DEVICE Vec3d InChart(const Cache& cache, const Vec3d& vector) const {
    return Apply(cache.Map.Rates, vector);
  }

  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3d& position,
                                               Vec3d& velocity) const {
    return Scale(Evaluator::Evaluate(cache, position, velocity), velocity);
  }

  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3d& position, double time,
                                               Vec3d& velocity) const {
    return Scale(Evaluator::Evaluate(cache, position, time, velocity), velocity);
  }

  // These two are for an evaluator that finds walls.
  CUDAFLOW_HOST_DEVICE void StartAt(Cache& cache, int cell, const Vec3d& position,
                                    double time = 0) const {
    Evaluator::StartAt(cache, cell, position, time);
    Scale({}, cache.Last.Velocity);
  }

  CUDAFLOW_HOST_DEVICE void EndAt(Cache& cache, const Vec3d& position, double time = 0) const {
    Evaluator::EndAt(cache, position, time);
    Scale({}, cache.Last.Velocity);
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_RARE double CellsAlong(const Cache& cache,
                                                       const Vec3d& vector) const {
    const Vec3d rates = Metric::Quotient(vector, Space.StepScales(cache.Map.Scales));
    const double cells = Evaluator::CellsAlong(cache, rates);
    if (!Space.IsAxisymmetric) {
      return cells;
    }
    constexpr double cellsInHalfTurn = 32;
    const Vec3d round = cellsInHalfTurn / Space.HalfTurn * rates;
    const int azimuth = Space.System.AzimuthAxis();
    return std::sqrt(Square(cells) + Square(azimuth == 0   ? round[0]
                                            : azimuth == 1 ? round[1]
                                                           : round[2]));
  }

  CUDAFLOW_HOST_DEVICE double CellLength(const Cache& cache) const {
    if (!Space.System.IsCurved()) {
      return Evaluator::CellLength(cache);
    }
    double square = 0;
    CUDAFLOW_NO_UNROLL
    for (int a = 0; a < 3; ++a) {
      const Vec3d along = Space.Depth * MakeVec<3>([&](int b) { return a == b ? 1.0 : 0.0; });
      square += along != Vec3d{} ? 1 / Square(CellsAlong(cache, along)) : 0;
    }
    return std::sqrt(square);
  }

  Metric Space;

private:
  CUDAFLOW_HOST_DEVICE LocationStatus Scale(LocationStatus status, Vec3d& velocity) const {
    velocity = Space.System.SpeedScale * velocity;
    return status;
  }
};

} // namespace cudaflow
