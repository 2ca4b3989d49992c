#pragma once

#include "Particles/AdvanceParticles.h"
#include "Particles/Observer.h"
#include "Particles/StreamlineStepper.h"
#include "Particles/TimeStepper.h"

namespace cudaflow {

/// Launches AdvanceParticles with the stepper that the flow's rules ask for, on any evaluator.
template <class Executor, class KernelObserver, int Lanes>
struct StepperLaunch {
  template <class Evaluator>
  void Streamlines(const Evaluator& field, bool fieldJumps = false) const {
    const auto& options = std::get<TraceOptions>(Job.Field.Rules);
    StreamlineRules rules(options, Job.Slices[0]->Space.Shape(), Job.Slices[0]->Fields[0].At());
    rules.FieldJumps = rules.FieldJumps || fieldJumps;
    if (options.Method == Integrator::RungeKutta45) {
      Run<StreamlineStepper<Evaluator, CashKarpScheme>>({field, {}, rules});
    } else {
      Run<StreamlineStepper<Evaluator, FixedStepScheme>>(
          {field, {options.Method == Integrator::RungeKutta4}, rules});
    }
  }

  template <class Evaluator>
  void InTime(const Evaluator& field) const {
    const Grid& grid = Job.Slices[0]->Space.Shape();
    Run<TimeStepper<Evaluator>>({field, std::get<TimeSteps>(Job.Field.Rules), Bounds(grid),
                                 1e-6 * grid.SmallestCellSide()});
  }

  template <class Stepper>
  void Run(const typename Stepper::Setup& setup) const {
    const ParticleSet& particles = Job.Particles;
    Runner(DivideUp(particles.ActiveCount, Lanes),
           AdvanceParticles<Stepper, KernelObserver, Lanes>{setup, Watcher, particles.All.Data(),
                                                            particles.Active.Data(),
                                                            particles.ActiveCount, Job.Steps});
  }

  const AdvanceLaunch& Job;
  const Executor& Runner;
  const KernelObserver& Watcher;
};

} // namespace cudaflow
