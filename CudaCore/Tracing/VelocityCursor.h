#pragma once

#include "Field/Blanking.h"
#include "Sampling/Corners.h"
#include "Tracing/Particle.h"

namespace cudaflow {

/// A steady velocity field on a grid.
template <class Voxels, class RealType>
struct SteadyVelocity {
  using Real = RealType;

  Locator<Real> Space;
  Blanking Hidden;
  Voxels Vectors;
  Centring Where;
};

/// One particle's view of a velocity field. Most stages of a step fall in the cell of the stage
/// before, so it keeps that cell's corners. It lives for one launch, in one thread.
template <class Velocity>
class VelocityCursor {
public:
  using Real = typename Velocity::Real;

  CUDAFLOW_HOST_DEVICE explicit VelocityCursor(const Velocity& field) : Field(field) {}

  /// Returns Moving, or the state of a particle that finds no velocity there.
  CUDAFLOW_HOST_DEVICE ParticleState Sample(const Vec3<Real>& position, double /*time*/,
                                            Vec3<Real>& velocity) {
    const Vec3<Real> local = Field.Space.Local(position);
    Vec3<Real> weight = (local - Corner) * InverseSize;
    if (!(IsFraction(weight[0]) && IsFraction(weight[1]) && IsFraction(weight[2]))) {
      const Cell<Real> cell = Field.Space.Locate(local);
      if (cell.Where != Whereabouts::Inside) {
        return cell.Where == Whereabouts::Outside ? ParticleState::LeftDomain
                                                  : ParticleState::LeftBlock;
      }
      if (Field.Hidden.Hides(Field.Space, cell)) {
        return ParticleState::MetMissingData;
      }
      Values = FetchCorners<Stored>(Field.Vectors, Field.Where, Field.Space, cell);
      Corner = cell.Corner;
      InverseSize = cell.InverseSize;
      Node = cell.Lo;
      weight = cell.Weight;
    }
    velocity = Field.Space.Tangential(Values.WeightedSum(weight));
    return ParticleState::Moving;
  }

  /// A world vector in units of the last sample's cell.
  CUDAFLOW_HOST_DEVICE Vec3<Real> InCells(const Vec3<Real>& vector) const {
    return Field.Space.Local(vector) * InverseSize;
  }

  CUDAFLOW_HOST_DEVICE Real CellDiagonal() const {
    return Norm(MakeVec<3>([&](int a) { return InverseSize[a] != 0 ? 1 / InverseSize[a] : 0; }));
  }

  /// Has the CPU load the cell that lies `ahead` of the last sample, while it works on this one.
  CUDAFLOW_HOST_DEVICE void Prefetch([[maybe_unused]] const Vec3<Real>& position,
                                     [[maybe_unused]] const Vec3<Real>& ahead) const {
#ifndef __CUDACC__
    const Vec3<Real> weight = (Field.Space.Local(position + ahead) - Corner) * InverseSize;
    constexpr Real reach = 8; // keeps the cast in range, and makes it round down
    const Vec3i node = MakeVec<3>([&](int a) {
      return Node[a] + static_cast<int>(Clamp(weight[a], -reach, reach) + reach) -
             static_cast<int>(reach);
    });
    Field.Vectors.Prefetch(node);
#endif
  }

private:
#ifdef __CUDACC__
  // Registers are scarce on a GPU, so it widens corners as it uses them.
  using Stored = std::decay_t<decltype(std::declval<Velocity>().Vectors.At(Vec3i{})[0])>;
#else
  using Stored = Real;
#endif

  CUDAFLOW_HOST_DEVICE static bool IsFraction(Real weight) {
    return weight >= 0 && weight < 1;
  }

  const Velocity& Field;
  Corners<Stored, 3> Values{};
  Vec3<Real> Corner{static_cast<Real>(NaN), 0, 0}; // so that the first sample misses
  Vec3<Real> InverseSize{};
  Vec3i Node{};
};

} // namespace cudaflow
