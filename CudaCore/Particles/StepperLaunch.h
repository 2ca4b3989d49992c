#pragma once

#include "Particles/AdvanceParticles.h"
#include "Particles/Observer.h"
#include "Particles/StreamlineStepper.h"
#include "Particles/TimeStepper.h"

namespace cudaflow {

/// Launches the steppers that the flow's rules ask for, on one evaluator, or on a quick one and a
/// general one in turns.
template <class Executor, class KernelObserver, int Lanes>
struct StepperLaunch {
  template <class... Evaluator>
  void Streamlines(const Evaluator&... field) const {
    const auto& options = std::get<TraceOptions>(Job.Field.Rules);
    const StreamlineRules rules(options, Job.Slices[0]->Space, Job.Slices[0]->Fields[0].At());
    if (options.Method == Integrator::RungeKutta45) {
      Run<StreamlineStepper<Evaluator, CashKarpScheme>...>({field, {}, rules}...);
    } else {
      Run<StreamlineStepper<Evaluator, FixedStepScheme>...>(
          {field, {options.Method == Integrator::RungeKutta4}, rules}...);
    }
  }

  template <class... Evaluator>
  void InTime(const Evaluator&... field) const {
    const Grid& grid = Job.Slices[0]->Space.Shape();
    Run<TimeStepper<Evaluator>...>({field, std::get<TimeSteps>(Job.Field.Rules), Bounds(grid),
                                    1e-6 * grid.SmallestCellSide()}...);
  }

  template <class... Stepper>
  void Run(const typename Stepper::Setup&... setup) const {
    const ParticleSet& particles = Job.Particles;
    const auto bodyOf = [&](auto* stepper, const auto& own) {
      return AdvanceParticles<std::remove_pointer_t<decltype(stepper)>, KernelObserver, Lanes>{
          own,      Watcher, particles.All.Data(), particles.Active.Data(), particles.ActiveCount,
          Job.Steps};
    };
    if constexpr (sizeof...(Stepper) == 1) {
      Runner(DivideUp(particles.ActiveCount, Lanes),
             bodyOf(static_cast<Stepper*>(nullptr), setup)...);
    } else {
      Runner(particles.ActiveCount, AdvanceInTurns<Stepper..., KernelObserver>{
                                        bodyOf(static_cast<Stepper*>(nullptr), setup)...});
    }
  }

  const AdvanceLaunch& Job;
  const Executor& Runner;
  const KernelObserver& Watcher;
};

} // namespace cudaflow
