#include "Particles/ParticleSet.h"

#include "Particles/ParticleKernels.h"
#include "Runtime/Sort.h"

namespace cudaflow {

void SeedLines(Context& context, const TraceJob& job, const ResidentMesh& grid, Index firstLine,
               const Buffer<Particle>& particles, const Buffer<int>& active) {
  const Grid& shape = job.Space.Geometry;
  const RegularMesh<double> space = grid.View<double>(job.Options.ToleranceOn(shape));
  const Index seeds = job.Seeds.Tuples;
  for (int done = 0; done < particles.Size();) {
    const Index line = firstLine + done;
    const Index count = Min(particles.Size() - done, seeds - line % seeds);
    const ResidentArray positions(context, job.Seeds.Slice(line % seeds, count));
    Particle model{};
    model.NextStep = job.Options.FirstStep();
    model.Id = line;
    model.Sense = job.Options.Direction == TraceDirection::Backward || line >= seeds ? -1 : 1;
    Launch(context, count,
           SeedParticles{{space, {}, Positions::Explicit(positions.Values(), 3, shape.Origin)},
                         Bounds(shape),
                         job.Options.EndOnBoundary,
                         model,
                         done,
                         particles.Data() + done,
                         active.Data() + done});
    done += static_cast<int>(count);
  }
}

int SortMovingFirst(Context& context, const ResidentMesh& grid, const Particle* particles,
                    Buffer<int>& active, int listed) {
  Buffer<std::uint32_t> keys(context, active.Size());
  const int moving =
      Launch(context, listed,
             RankParticles{grid.View<double>(0), RankParticles::BitsToDrop(grid.Shape().Size()),
                           particles, active.Data(), keys.Data()})
          .Value;
  if (moving > 0) {
    SortByKey(context, keys, active, listed, RankParticles::KeyBits);
  }
  return moving;
}

} // namespace cudaflow
