#include "Field/AnyGridEvaluator.h"
#include "Field/CurvilinearEvaluator.h"
#include "Field/WalkEvaluator.h"
#include "Particles/CellFlows.h"
#include "Particles/CrossingRecorder.h"
#include "Particles/StepperLaunch.h"
#include "Particles/TangentRecorder.h"

namespace cudaflow {
namespace {

AnyGridEvaluator GridEvaluatorOf(const AdvanceLaunch& launch, int slice) {
  const ResidentData& data = *launch.Slices[slice];
  const Grid& grid = data.Space.Shape();
  Interpolator field{data.Space.View<double>(launch.GridTolerance()), data.Fields[0].At(),
                     launch.Field.Method};
  if (field.Method == Interpolation::CellCentres && field.At == Association::Points) {
    field.Method = Interpolation::Linear;
  }
  const Metric space(grid);
  if (const int azimuth = grid.System.AzimuthAxis(); space.IsAxisymmetric) {
    field.Space.ToTangential[azimuth][azimuth] = 1;
  }
  return {{field, data.Fields[0].AnyVectors()},
          space,
          field.IsMultilinear() && field.Method != Interpolation::CellCentres};
}

template <class Evaluator>
CurvilinearEvaluator<Evaluator> InCoordinates(const AdvanceLaunch& launch, const Evaluator& field) {
  return {field, Metric(launch.Slices[0]->Space.Shape())};
}

/// It launches on whichever device the context uses.
struct AnyExecutor {
  template <class Body>
  void operator()(Index count, const Body& body) const {
    Launch(Runner, count, body);
  }

  Context& Runner;
};

} // namespace

template <class KernelObserver>
void AdvanceLaunch::RunAnywhere(const KernelObserver& observer) const {
  const AnyExecutor run{Runner};
  if constexpr (std::is_same_v<KernelObserver, TrailRecorder>) {
    RunAnywhere(AnyRecorder{observer});
  } else if constexpr (std::is_same_v<KernelObserver, TangentRecorder>) { // of a steady grid
    StepperLaunch<AnyExecutor, TangentRecorder, 1>{*this, run, observer}.Streamlines(
        InCoordinates(*this, GridEvaluatorOf(*this, 0)));
  } else {
    const StepperLaunch<AnyExecutor, AnyRecorder, 1> launch{*this, run, observer};
    const auto* time = std::get_if<TimeSteps>(&Field.Rules);
    const bool isExplicit = Slices[0]->Space.IsExplicit();
    if (time == nullptr && isExplicit) {
      launch.Streamlines(InCoordinates(*this, WalkEvaluator<1>{SteadyCellFlow(*this)}));
    } else if (time == nullptr) {
      launch.Streamlines(InCoordinates(*this, GridEvaluatorOf(*this, 0)));
    } else if (isExplicit) {
      launch.InTime(InCoordinates(*this, WalkEvaluator<2>{UnsteadyCellFlow(*this)}));
    } else {
      launch.InTime(InCoordinates(
          *this, TemporalEvaluator<AnyGridEvaluator>{GridEvaluatorOf(*this, 0),
                                                     GridEvaluatorOf(*this, 1), time->Blend}));
    }
  }
}

template void AdvanceLaunch::RunAnywhere(const AnyRecorder&) const;
template void AdvanceLaunch::RunAnywhere(const TrailRecorder&) const;
template void AdvanceLaunch::RunAnywhere(const TangentRecorder&) const;

} // namespace cudaflow
