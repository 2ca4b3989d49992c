#include "Analyses/Advance.h"
#include "Analyses/InterpolatedCursor.h"

namespace cudaflow {

void AdvanceInterpolated(const AdvanceLaunch& launch) {
  const Interpolator sampler{launch.View<double>(), launch.Flow.Space.Hidden(),
                             launch.Job.Options.Blend};
  launch.Flow.Fields[0].WithVectors(launch.Owner, [&](const auto& run, auto voxels) {
    launch.Run<1>(run, InterpolatedVelocity<decltype(voxels)>{sampler, voxels});
  });
}

} // namespace cudaflow
