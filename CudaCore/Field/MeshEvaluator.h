#pragma once

#include "Field/Corners.h"
#include "Mesh/Blanking.h"
#include "Particles/Particle.h"

namespace cudaflow {

template <class Velocity>
class VelocityCursor;

/// A steady velocity field on any grid.
template <class Voxels, class RealType>
struct SteadyVelocity {
  using Real = RealType;
  using Cursor = VelocityCursor<SteadyVelocity>;
  /// Whether it can be constant in each cell, or round each point.
  static constexpr bool MayJump = true;

  RegularMesh<Real> Space;
  Blanking Hidden;
  Voxels Vectors;
  Association Where;
};

/// One particle's view of a velocity field. Most stages of a step fall in the cell of the stage
/// before, so it keeps that cell's corners. It lives for one launch, in one thread.
template <class Velocity>
class VelocityCursor {
public:
  using Real = typename Velocity::Real;

  /// Returns Moving, or the state of a particle that finds no velocity there.
  CUDAFLOW_HOST_DEVICE ParticleState Sample(const Velocity& field, const Vec3<Real>& position,
                                            double /*time*/, Vec3<Real>& velocity) {
    const Vec3<Real> local = field.Space.Local(position);
    Vec3<Real> weight = (local - Corner) * InverseSize;
    if (!IsInUnitCell(weight)) {
      const Location<Real> cell = field.Space.Locate(local);
      if (cell.Where != LocationStatus::Inside || field.Hidden.Hides(field.Space, cell)) {
        return StateWithoutData(cell.Where);
      }
      Values = FetchCorners<Kept>(field.Vectors, field.Where, field.Space, cell);
      Corner = cell.Corner;
      InverseSize = cell.InverseSize;
      Node = cell.Lo;
      weight = cell.Weight;
    }
    velocity = field.Space.Tangential(Values.WeightedSum(weight));
    return ParticleState::Moving;
  }

  /// For a Sample that met missing data, or gave no finite velocity: a face of such a cell may
  /// still have one.
  CUDAFLOW_HOST_DEVICE ParticleState SampleOnFace(const Velocity& field, const Vec3<Real>& position,
                                                  Vec3<Real>& velocity) {
    const Vec3<Real> local = field.Space.Local(position);
    Location<Real> cell = field.Space.Locate(local);
    if (!field.Hidden.FindData(field.Space, local, cell)) {
      return StateWithoutData(cell.Where);
    }
    if (field.Where == Association::Cells) {
      cell.Lo = cell.Hi = field.Space.CellIndex(cell.Lo);
    }
    Corner[0] = static_cast<Real>(NaN);
    InverseSize = cell.InverseSize;
    velocity = field.Space.Tangential(
        BlendOnFace(field.Vectors, field.Space.Uniform, cell.Lo, cell.Hi, cell.Weight));
    return ParticleState::Moving;
  }

  /// A world vector in units of the last sample's cell.
  CUDAFLOW_HOST_DEVICE Vec3<Real> InCells(const Velocity& field, const Vec3<Real>& vector) const {
    return field.Space.Local(vector) * InverseSize;
  }

  CUDAFLOW_HOST_DEVICE Real CellDiagonal(const Velocity& /*field*/) const {
    return DiagonalOf(InverseSize);
  }

  /// Has the CPU load the cell at a position nearby, while it works on this one.
  CUDAFLOW_HOST_DEVICE void Prefetch([[maybe_unused]] const Velocity& field,
                                     [[maybe_unused]] const Vec3<Real>& position) const {
#ifndef __CUDACC__
    const Vec3<Real> cells = (field.Space.Local(position) - Corner) * InverseSize;
    field.Vectors.Prefetch(Node +
                           MakeVec<3>([&](int a) { return Clamp(FloorToInt(cells[a]), -8, 8); }));
#endif
  }

private:
  using Kept = KeptCorners<decltype(Velocity::Vectors), Real>;

  Kept Values{};
  Vec3<Real> Corner{static_cast<Real>(NaN), 0, 0}; // so that the first sample misses
  Vec3<Real> InverseSize{};
  Vec3i Node{};
};

} // namespace cudaflow
