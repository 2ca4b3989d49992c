#include "Field/CellEvaluator.h"
#include "Particles/StepperLaunch.h"
#include "Particles/TrailKernels.h"

namespace cudaflow {

template <class KernelObserver>
void AdvanceLaunch::RunInCells(const KernelObserver& observer) const {
  const ResidentMesh& earlier = Slices[0]->Space;
  const ResidentMesh& later = Slices[1]->Space;
  const auto* time = std::get_if<TimeSteps>(&Field.Rules);
  const CellEvaluator field{earlier.ExplicitView(&later),
                            later.ExplicitView(),
                            earlier.HasCellsOf(later),
                            {Slices[0]->Fields[0].OnCells(), Slices[1]->Fields[0].OnCells()},
                            time != nullptr ? time->Blend : TimeBlend{},
                            Clamps()};
  const auto run = [&](Index count, const auto& body) { Launch(Runner, count, body); };
  const StepperLaunch<decltype(run), KernelObserver, 1> launch{*this, run, observer};
  // On a curved surface the velocity turns at each edge.
  const bool isCurved = field.Space.Cells.IsSurface && earlier.Shape().Dimension() == 3;
  time != nullptr ? launch.InTime(field) : launch.Streamlines(field, isCurved);
}

template void AdvanceLaunch::RunInCells(const TrailRecorder&) const;

} // namespace cudaflow
