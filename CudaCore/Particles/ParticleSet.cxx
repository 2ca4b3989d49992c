#include "Particles/ParticleSet.h"

#include "Particles/ParticleKernels.h"
#include "Runtime/Algorithms.h"
#include "Runtime/Launch.h"
#include "Sampling/SampleCells.h"

#include <numeric>

namespace cudaflow {

ParticleSet::ParticleSet(Context& context, const std::vector<Particle>& particles)
    : All(context, particles), Count(static_cast<int>(particles.size())), ActiveCount(Count) {
  std::vector<int> slots(Count);
  std::iota(slots.begin(), slots.end(), 0);
  Active = Buffer<int>(context, slots);
}

void ParticleSet::Add(Context& context, const ResidentMesh& mesh, const PointSet& seeds,
                      Index first, Index count, const SeedRules& rules) {
  const ResidentPositions positions(context, seeds, first, count, mesh.Shape().Origin);
  Positions starts = positions.View;
  Buffer<CellLocation> found;
  const Buffer<Vec3d> snapped(context, mesh.IsExplicit() && rules.SnapsToFaces ? count : 0);
  if (mesh.IsExplicit()) {
    found = LocateInCells(context, mesh.ExplicitView(rules.LaterMesh), rules.Outside, starts, count,
                          snapped.Data(), rules.Later);
    starts = snapped.Size() > 0 ? Positions::Explicit({snapped.Data()}, 3, {}) : starts;
  }
  Launch(context, count,
         SeedParticles{mesh.View<double>(rules.Outside.Distance), starts, found.Data(),
                       Bounds(mesh.Shape()), rules.SnapsToFaces, rules.Model, Count, All.Data(),
                       Active.Data() + ActiveCount, Metric(mesh.Shape()), rules.Lengths});
  Count += static_cast<int>(count);
  ActiveCount += static_cast<int>(count);
}

void ParticleSet::Compact(Context& context, const ResidentMesh& mesh) {
  Buffer<std::uint32_t> keys(context, ActiveCount);
  const int moving =
      Launch(context, ActiveCount,
             ComputeSortKeys{mesh.View<double>(0), ComputeSortKeys::BitsToDrop(mesh.Shape().Size()),
                             All.Data(), Active.Data(), keys.Data()})
          .Value;
  constexpr int fewestWorthSorting = 32; // unless that moves some that have ended to the back
  if (moving >= fewestWorthSorting || (moving > 0 && moving < ActiveCount)) {
    SortByKey(context, keys, Active, ActiveCount, ComputeSortKeys::KeyBits);
  }
  ActiveCount = moving;
}

} // namespace cudaflow
