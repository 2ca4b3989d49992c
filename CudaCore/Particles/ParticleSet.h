#pragma once

#include "Mesh/Mesh.h"
#include "Particles/Particle.h"
#include "Runtime/Buffer.h"
#include "Sampling/Positions.h"

namespace cudaflow {

/// How particles start.
struct SeedRules {
  /// Of the first. The others have the ids that follow.
  Particle Model{};
  /// How far outside the mesh a seed may lie.
  Tolerance Outside{};
  /// Whether such a seed is moved onto the boundary.
  bool SnapsToFaces = true;
  /// If an explicit mesh moves: the one that it moves to, and the share of the way that it has
  /// come.
  const ResidentMesh* LaterMesh = nullptr;
  double Later = 0;
  /// Unless null, the Length that each has at its start, where kernels run.
  const double* Lengths = nullptr;
};

/// Particles where one context's kernels run, with a list of those that may still be moving.
struct ParticleSet {
  ParticleSet() = default;
  ParticleSet(Context& context, Index capacity)
      : All(context, capacity), Active(context, capacity) {}
  /// All of these are active.
  ParticleSet(Context& context, const std::vector<Particle>& particles);

  ParticleSet Copy(Context& context) const {
    ParticleSet copy;
    copy.All = All.Copy(context, Count);
    copy.Active = Active.Copy(context, ActiveCount);
    copy.Count = Count;
    copy.ActiveCount = ActiveCount;
    return copy;
  }

  /// Starts a particle at each of `count` seeds, from the one numbered `first`.
  void Add(Context& context, const ResidentMesh& mesh, const PointSet& seeds, Index first,
           Index count, const SeedRules& rules);

  /// Drops those that have ended from the list, and sorts it along a Z-curve through the mesh.
  void Compact(Context& context, const ResidentMesh& mesh);

  Buffer<Particle> All;
  Buffer<int> Active;
  int Count = 0;
  int ActiveCount = 0;
};

} // namespace cudaflow
