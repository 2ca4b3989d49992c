#include "Particles/AdvanceVariants.h"
#include "Particles/SimdStreamlines.h"
#include "Particles/TrailKernels.h"

namespace cudaflow {

template <class KernelObserver>
void AdvanceLaunch::RunOnGrid(const KernelObserver& observer) const {
  const auto* options = std::get_if<TraceOptions>(&Field.Rules);
  WithEvaluator(*this, [&](const auto& run, const auto& evaluatorOf, auto lanes) {
    using Evaluator = decltype(evaluatorOf(0));
    const StepperLaunch<std::decay_t<decltype(run)>, KernelObserver, decltype(lanes)::value> launch{
        *this, run, observer};
    if (options != nullptr) {
      return LaunchStreamlines(launch, evaluatorOf(0));
    }
    const auto& steps = std::get<TimeSteps>(Field.Rules);
    const TimeBlend blend = steps.Blend.WithSteps(steps.Origin, steps.Size);
    if constexpr (IsUniformEvaluator<Evaluator>) {
      if (blend.IsSteady()) {
        return launch.InTime(SteadyEvaluator<Evaluator>{evaluatorOf(0)});
      }
    }
    launch.InTime(TemporalEvaluator<Evaluator>{evaluatorOf(0), evaluatorOf(1), blend});
  });
}

template void AdvanceLaunch::RunOnGrid(const TrailRecorder&) const;

void EndPointObserver::Observe(const AdvanceLaunch& launch) {
  launch.Run(TrailRecorder{});
}

} // namespace cudaflow
