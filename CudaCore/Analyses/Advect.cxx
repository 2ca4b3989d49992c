#include "Analyses/Advect.h"

#include "Analyses/InterpolatedCursor.h"
#include "Field/MeshEvaluator.h"
#include "Field/UniformEvaluator.h"

namespace cudaflow {

void AdvectWithin(Context& context, const std::array<const ResidentData*, 2>& slices,
                  const TimeSteps& steps, Interpolation method, Particle* particles,
                  const int* active, Index count, TrailPoint* trail) {
  const Grid& grid = slices[0]->Space.Shape();
  const Association association = slices[0]->Fields[0].At();
  const std::array spaces{slices[0]->Space.View<double>(Infinity),
                          slices[1]->Space.View<double>(Infinity)};

  const auto launch = [&](const auto& run, const auto& voxels) {
    using Voxels = typename std::decay_t<decltype(voxels)>::value_type;
    const auto launchWith = [&](const auto& velocityOf) {
      run(count, AdvectParticles<decltype(velocityOf(0))>{
                     velocityOf(0), velocityOf(1), steps, Bounds(grid),
                     1e-6 * grid.SmallestCellSide(), particles, active, trail});
    };
    if (!IsTrilinear(grid, association, method)) {
      launchWith([&](int i) {
        return InterpolatedVelocity<Voxels>{{spaces[i], slices[i]->Space.Hidden(), method},
                                            voxels[i]};
      });
      return;
    }
    if constexpr (!std::is_same_v<Voxels, LinearVoxels<AnyValues, 3>>) {
      if (spaces[0].IsUniform && spaces[1].IsUniform && association == Association::Points) {
        launchWith([&](int i) {
          return EvenVelocity<Voxels, double>{spaces[i].Uniform, spaces[i].ToleranceSquared,
                                              grid.CellDiagonal(), spaces[i].HasFlatAxis,
                                              voxels[i]};
        });
        return;
      }
    }
    launchWith([&](int i) {
      return SteadyVelocity<Voxels, double>{spaces[i], slices[i]->Space.Hidden(), voxels[i],
                                            association};
    });
  };
  // The slices have one size and type, and so one kind of storage.
  slices[0]->Fields[0].WithVectors(context, [&](const auto& run, auto earlier) {
    std::array voxels{earlier, earlier};
    slices[1]->Fields[0].WithVectors(context, [&](const auto& /*run*/, auto later) {
      if constexpr (std::is_same_v<decltype(earlier), decltype(later)>) {
        voxels[1] = later;
      }
    });
    launch(run, voxels);
  });
}

} // namespace cudaflow
