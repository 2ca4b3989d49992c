#pragma once

#include "Field/CellFlow.h"

namespace cudaflow {

/// Evaluates a CellFlow in the usual case, which a CellHint serves. It calls nothing, so a GPU
/// keeps it in registers. Any other position is Elsewhere, and the step is left to a WalkEvaluator.
template <int Slices, CellShape Common = CellShape::Empty>
struct HintEvaluator : CellFlow<Slices> {
  using CellFlow<Slices>::Later;

  struct Cache {
    CellSample Last;
    CellHint<Common> Hint;
    /// At the corners of cell ValuesOf, or on it.
    Vec<Vec<Vec3d, 8>, Slices> Values;
    int ValuesOf = -1;
    /// Whether Last is the end of a step.
    bool HasEnded = false;
  };

  CUDAFLOW_HOST_DEVICE void StartAt(Cache& cache, int cell, const Vec3d& position,
                                    double time = 0) const {
    if (!cache.HasEnded || position != cache.Last.Position) {
      const bool serves =
          IsReal(this->Vectors[0].Values.Type) &&
          (this->IsSteady() || (this->KeepsCells && this->Spaces[Later].Hidden.IsEmpty()));
      cache.Last.Cell = serves && cell < this->Spaces[0].Cells.Count ? cell : -1;
      EndAt(cache, position, time);
    }
  }

  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3d& position, double time,
                                               Vec3d& velocity) const {
    const Vec3d nearby = cache.Last.R;
    MoveTo(cache, position, time, IsExact ? nullptr : &nearby);
    cache.HasEnded = false;
    return cache.Last.GetVelocity(false, velocity);
  }

  CUDAFLOW_HOST_DEVICE void EndAt(Cache& cache, const Vec3d& position, double time = 0) const {
    MoveTo(cache, position, time, nullptr);
    cache.HasEnded = true;
  }

  CUDAFLOW_HOST_DEVICE double CellsAlong(const Cache& cache, const Vec3d& vector) const {
    return this->CellsFrom(SquaredRateIn<CellMap>(cache.Hint, cache.Last.R, vector),
                           cache.Hint.SquaredLength);
  }

  /// Whether a stage has a WalkEvaluator's bits, and not just its first seven digits. An adaptive
  /// step needs that, or a line would have other points once a seam has been put across it.
  bool IsExact = false;

private:
  CUDAFLOW_HOST_DEVICE void MoveTo(Cache& cache, const Vec3d& position, double time,
                                   const Vec3d* nearby) const {
    CellHint<Common>& hint = cache.Hint;
    const CellPlace place =
        hint.Approach(this->Spaces[0], cache.Last.Cell, position, this->MovedBy(time), nearby);
    const bool isOnCells = this->Vectors[0].At == Association::Cells;
    if (place.IsKnown() && cache.ValuesOf != hint.Id) {
      cache.ValuesOf = hint.Id;
      const auto fetch = [&](int slice) {
        const PointArray vectors = this->Vectors[slice].AsVectors();
        cache.Values[slice] = isOnCells
                                  ? Vec<Vec3d, 8>{vectors[hint.Id], {}, {}, {}, {}, {}, {}, {}}
                                  : vectors.AtCorners(hint.Points);
      };
      fetch(0);
      if (!this->IsSteady()) {
        fetch(Later);
      }
    }
    const Vec3d r = hint.Within(place);
    const Vec<double, 8> weights = isOnCells ? Vec<double, 8>{1} : hint.Reference().Weights(r);
    const auto blend = [&](int slice) {
      return WeightedSum<3>(weights, hint.Points.Count,
                            [&](int k) { return cache.Values[slice][k]; });
    };
    const Vec3d velocity = !place.IsKnown() ? Vec3d{NaN, NaN, NaN}
                           : this->IsSteady()
                               ? blend(0)
                               : Lerp(blend(0), blend(Later), this->Blend.WeightAt(time));
    cache.Last = {position,
                  hint.Tangential(velocity),
                  r,
                  hint.SquaredLength,
                  1,
                  hint.Id,
                  IsFinite(velocity) ? LocationStatus::Inside : LocationStatus::Elsewhere};
  }
};

} // namespace cudaflow
