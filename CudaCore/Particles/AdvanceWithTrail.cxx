#include "Particles/AdvanceVariants.h"
#include "Particles/TrailKernels.h"

namespace cudaflow {

template void AdvanceLaunch::RunOnGrid(const TrailRecorder&) const;

void EndPointObserver::Observe(const AdvanceLaunch& launch) {
  launch.Run(TrailRecorder{});
}

} // namespace cudaflow
