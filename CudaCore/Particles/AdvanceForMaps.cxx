#include "Particles/AdvanceVariants.h"
#include "Particles/CrossingRecorder.h"
#include "Particles/SimdStreamlines.h"
#include "Particles/TangentRecorder.h"

namespace cudaflow {

/// Only a uniform grid has kernels of its own for the maps, as each takes long to compile.
template <class KernelObserver>
void AdvanceLaunch::RunMapOnGrid(const KernelObserver& observer) const {
  WithEvaluator(*this, [&](const auto& run, const auto& evaluatorOf, auto lanes) {
    using Evaluator = decltype(evaluatorOf(0));
    if constexpr (IsUniformEvaluator<Evaluator> &&
                  std::is_same_v<typename Evaluator::Real, double>) {
      using Launch =
          StepperLaunch<std::decay_t<decltype(run)>, KernelObserver, decltype(lanes)::value>;
      LaunchStreamlines(Launch{*this, run, observer}, evaluatorOf(0));
    } else {
      RunAnywhere(observer);
    }
  });
}

template void AdvanceLaunch::RunMapOnGrid(const AnyRecorder&) const;
template void AdvanceLaunch::RunMapOnGrid(const TangentRecorder&) const;

} // namespace cudaflow
