#pragma once

#include "Mesh/Bounds.h"
#include "Mesh/CellLocator.h"
#include "Mesh/Metric.h"
#include "Particles/Particle.h"
#include "Runtime/Body.h"
#include "Sampling/Positions.h"

namespace cudaflow {

/// Starts particles with consecutive ids, and lists them as active.
struct SeedParticles {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Particle p = Model;
    p.Id += i;
    p.Position = Seeds[i];
    p.Length = Lengths != nullptr ? Lengths[i] : p.Length;
    double inCap = 0;
    if (Found != nullptr) {
      p.Cell = Found[i].Cell;
      p.State = p.Cell < 0 ? ParticleState::SeedOutside : p.State;
    } else if (Space.FindCell(Space.Local(Poles.OnRing(p.Position, inCap))).Status ==
               LocationStatus::Outside) {
      p.State = ParticleState::SeedOutside;
    } else if (SnapsToFaces) {
      p.Position = Faces.Snap(p.Position, 0);
    }
    Particles[FirstSlot + i] = p;
    Active[i] = FirstSlot + static_cast<int>(i);
  }

  RegularMesh<double> Space;
  Positions Seeds;
  /// Null on a regular grid.
  const CellLocation* Found;
  Bounds Faces;
  bool SnapsToFaces;
  Particle Model;
  int FirstSlot;
  Particle* Particles;
  int* Active;
  Metric Poles;
  const double* Lengths;
};

/// Counts the moving particles, and gives keys that sort them along a Z-curve through the grid
/// with the others last. Neighbouring threads then read neighbouring cells.
struct ComputeSortKeys {
  static constexpr int BitsPerAxis = 7;
  static constexpr int KeyBits = 3 * BitsPerAxis + 1;

  /// The low bits of a node's indices that a key has no room for.
  static int BitsToDrop(const Vec3i& size) {
    int bits = 0;
    while ((Max(size[0], Max(size[1], size[2])) - 1) >> bits >= 1 << BitsPerAxis) {
      ++bits;
    }
    return bits;
  }

  CUDAFLOW_HOST_DEVICE Sum<int> operator()(Index i) const {
    const Particle& p = Particles[Active[i]];
    if (p.State != ParticleState::Moving) {
      Keys[i] = 1U << (KeyBits - 1);
      return {0};
    }
    const Vec3i node = Space.FindCell(Space.Local(p.Position)).Lo;
    std::uint32_t key = 0;
    for (int bit = 0; bit < BitsPerAxis; ++bit) {
      CUDAFLOW_UNROLL
      for (int a = 0; a < 3; ++a) {
        key |= static_cast<std::uint32_t>((node[a] >> (bit + DroppedBits)) & 1) << (3 * bit + a);
      }
    }
    Keys[i] = key;
    return {1};
  }

  RegularMesh<double> Space;
  int DroppedBits;
  const Particle* Particles;
  const int* Active;
  std::uint32_t* Keys;
};

} // namespace cudaflow
