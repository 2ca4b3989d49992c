#include "Unsteady/Advect.h"

#include "Tracing/EvenCursor.h"
#include "Tracing/InterpolatedCursor.h"
#include "Tracing/VelocityCursor.h"

namespace cudaflow {

void AdvectWithin(Context& context, const std::array<const ResidentData*, 2>& slices,
                  const TimeSteps& steps, Interpolation method, Particle* particles,
                  const int* active, Index count, TrailPoint* trail) {
  const Grid& grid = slices[0]->Space.Shape();
  const Centring centring = slices[0]->Fields[0].At();
  const std::array spaces{slices[0]->Space.MakeLocator<double>(Infinity),
                          slices[1]->Space.MakeLocator<double>(Infinity)};

  const auto launch = [&](const auto& run, const auto& voxels) {
    using Voxels = typename std::decay_t<decltype(voxels)>::value_type;
    const auto launchWith = [&](const auto& velocityOf) {
      run(count, AdvectParticles<decltype(velocityOf(0))>{
                     velocityOf(0), velocityOf(1), steps, Enclosure(grid),
                     1e-6 * grid.SmallestCellSide(), particles, active, trail});
    };
    if (!IsTrilinear(grid, centring, method)) {
      launchWith([&](int i) {
        return InterpolatedVelocity<Voxels>{{spaces[i], slices[i]->Space.Hidden(), method},
                                            voxels[i]};
      });
      return;
    }
    if constexpr (!std::is_same_v<Voxels, LinearVoxels<AnyValues, 3>>) {
      if (spaces[0].IsEven && spaces[1].IsEven && centring == Centring::Points) {
        launchWith([&](int i) {
          return EvenVelocity<Voxels, double>{spaces[i].Even, spaces[i].ToleranceSquared,
                                              grid.CellDiagonal(), spaces[i].HasFlatAxis,
                                              voxels[i]};
        });
        return;
      }
    }
    launchWith([&](int i) {
      return SteadyVelocity<Voxels, double>{spaces[i], slices[i]->Space.Hidden(), voxels[i],
                                            centring};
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
