#pragma once

#include "Field/Corners.h"
#include "Field/Interpolator.h"
#include "Particles/Particle.h"

namespace cudaflow {

template <class Velocity>
class InterpolatedCursor;

/// A steady velocity on points that is not plainly trilinear.
template <class Voxels>
struct InterpolatedVelocity {
  using Real = double;
  using Cursor = InterpolatedCursor<InterpolatedVelocity>;
  static constexpr bool MayJump = true;

  Interpolator Sampler;
  Voxels Vectors;
};

/// Does what VelocityCursor does, for an InterpolatedVelocity. It keeps no values.
template <class Velocity>
class InterpolatedCursor {
public:
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE ParticleState Sample(const Velocity& field,
                                                               const Vec3d& position,
                                                               double /*time*/, Vec3d& velocity) {
    const Interpolator& sampler = field.Sampler;
    const Site site = sampler.Find(position);
    if (!site.HasData) {
      return StateWithoutData(site.Place.Where);
    }
    if (sampler.Method == Interpolation::Nearest &&
        !IsFinite(BlendOnFace(field.Vectors, sampler.Space.Uniform, site.Place.Lo, site.Place.Hi,
                              site.Place.Weight))) {
      return ParticleState::MetMissingData; // where the other methods stop
    }
    InverseSize = site.Place.InverseSize;
    velocity = sampler.Space.Tangential(sampler.Value(field.Vectors, Association::Points, site));
    return ParticleState::Moving;
  }

  /// Sample has tried that already.
  CUDAFLOW_HOST_DEVICE ParticleState SampleOnFace(const Velocity& /*field*/,
                                                  const Vec3d& /*position*/, Vec3d& /*velocity*/) {
    return ParticleState::MetMissingData;
  }

  CUDAFLOW_HOST_DEVICE Vec3d InCells(const Velocity& field, const Vec3d& vector) const {
    return field.Sampler.Space.Local(vector) * InverseSize;
  }

  CUDAFLOW_HOST_DEVICE double CellDiagonal(const Velocity& /*field*/) const {
    return DiagonalOf(InverseSize);
  }

  CUDAFLOW_HOST_DEVICE void Prefetch(const Velocity& /*field*/, const Vec3d& /*position*/) const {}

private:
  Vec3d InverseSize{};
};

} // namespace cudaflow
