#include "Field/HintEvaluator.h"
#include "Field/WalkEvaluator.h"
#include "Particles/CellFlows.h"
#include "Particles/StepperLaunch.h"
#include "Particles/TrailKernels.h"

namespace cudaflow {

template <class KernelObserver>
void AdvanceLaunch::RunInCells(const KernelObserver& observer) const {
  const auto run = [&](Index count, const auto& body) { Launch(Runner, count, body); };
  const StepperLaunch<decltype(run), KernelObserver, 1> launch{*this, run, observer};
  if (std::holds_alternative<TimeSteps>(Field.Rules)) {
    const CellFlow<2> flow = UnsteadyCellFlow(*this);
    launch.InTime(HintEvaluator<2>{flow}, WalkEvaluator<2>{flow});
  } else {
    const CellFlow<1> flow = SteadyCellFlow(*this);
    const WalkEvaluator<1> general{flow};
    const bool adapts = std::get<TraceOptions>(Field.Rules).Method == Integrator::RungeKutta45;
    if (const CellShape common = flow.Spaces[0].Cells.CommonShape;
        common == CellShape::Hexahedron) {
      launch.Streamlines(HintEvaluator<1, CellShape::Hexahedron>{flow, adapts}, general);
    } else if (common == CellShape::Tetra) {
      launch.Streamlines(HintEvaluator<1, CellShape::Tetra>{flow, adapts}, general);
    } else {
      launch.Streamlines(HintEvaluator<1>{flow, adapts}, general);
    }
  }
}

template void AdvanceLaunch::RunInCells(const TrailRecorder&) const;

} // namespace cudaflow
