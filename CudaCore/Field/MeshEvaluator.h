#pragma once

#include "Field/Interpolator.h"

namespace cudaflow {

/// The velocity at a position of any mesh. Most stages of a step fall in the cell of the stage
/// before, so each particle has a Cache for that cell, which lives for one launch in one thread.
///
/// `IsMultilinear` is the Interpolator's. Only then are the cell's values kept too.
template <class Voxels, class RealType, bool IsMultilinear>
struct MeshEvaluator {
  using Real = RealType;
  /// Whether it can be constant in each cell, or round each point.
  static constexpr bool MayJump = true;

  struct Cache {
    CUDAFLOW_HOST_DEVICE Cache() { Cell.Corner[0] = static_cast<Real>(NaN); }

    Location<Real> Cell{};
    std::conditional_t<IsMultilinear, KeptCorners<Voxels, Real>, bool> Values{};
  };

  /// There is a velocity only if the position is Inside. It has no part that points off a flat
  /// grid.
  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3<Real>& position,
                                               Vec3<Real>& velocity) const {
    if constexpr (IsMultilinear) {
      const bool isNewCell = Field.Space.Relocate(position, cache.Cell);
      if (cache.Cell.Status != LocationStatus::Inside) {
        return cache.Cell.Status;
      }
      if (isNewCell) {
        cache.Values =
            FetchCorners<decltype(cache.Values)>(Vectors, Field.At, Field.Space, cache.Cell);
      }
      velocity = BlendPresent(
          cache.Values, Field.Space.Uniform, cache.Cell.Weight,
          [&](const auto& w) { return cache.Values.WeightedSum(w); },
          [&] { cache.Cell.Corner[0] = static_cast<Real>(NaN); });
    } else {
      const Interpolated found = Interpolate(position);
      if (found.Status != LocationStatus::Inside) {
        return found.Status;
      }
      cache.Cell.InverseSize = found.InverseSize;
      velocity = found.Velocity;
    }
    velocity = Field.Space.Tangential(velocity);
    return IsFinite(velocity) ? LocationStatus::Inside : LocationStatus::Missing;
  }

  /// The length of a world vector, in units of the last position's cell.
  CUDAFLOW_HOST_DEVICE Real CellsAlong(const Cache& cache, const Vec3<Real>& vector) const {
    return Norm(Field.Space.Local(vector) * cache.Cell.InverseSize);
  }

  CUDAFLOW_HOST_DEVICE Real CellLength(const Cache& cache) const {
    return cache.Cell.CellDiagonal();
  }

  /// Has the CPU load the cell at a position nearby, while it works on this one.
  CUDAFLOW_HOST_DEVICE void Prefetch([[maybe_unused]] const Cache& cache,
                                     [[maybe_unused]] const Vec3<Real>& position) const {
#ifndef __CUDACC__
    const Location<Real>& cell = cache.Cell;
    const Vec3<Real> cells = (Field.Space.Local(position) - cell.Corner) * cell.InverseSize;
    Vectors.Prefetch(cell.Lo +
                     MakeVec<3>([&](int a) { return Clamp(FloorToInt(cells[a]), -8, 8); }));
#endif
  }

  struct MultilinearField {
    RegularMesh<Real> Space;
    Association At;
  };

  std::conditional_t<std::is_same_v<Real, double>, Interpolator, MultilinearField> Field;
  Voxels Vectors;

protected:
  struct Interpolated {
    Vec3d Velocity;
    Vec3d InverseSize;
    LocationStatus Status;
  };

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Interpolated Interpolate(Vec3d position) const {
    const Location<double> cell = Field.Space.Locate(position);
    if (cell.Status != LocationStatus::Inside) {
      return {{}, {}, cell.Status};
    }
    if (Field.Method == Interpolation::Nearest &&
        !IsFinite(Field.MultilinearValue(Vectors, cell.Lo, cell.Hi, cell.Weight))) {
      return {{}, {}, LocationStatus::Missing}; // where the other methods stop
    }
    return {Field.Value(Vectors, cell), cell.InverseSize, cell.Status};
  }
};

} // namespace cudaflow
