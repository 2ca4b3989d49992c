#pragma once

#include "Analyses/TraceJob.h"
#include "Particles/ParticleKernels.h"

namespace cudaflow {

/// Advances the first `Count` active particles by up to `Trail.Slots` steps each.
struct AdvanceLaunch {
  template <class Real>
  RegularMesh<Real> View() const {
    // Lines that are cut at the faces need a velocity beyond them.
    return Flow.Space.View<Real>(
        Job.Options.EndOnBoundary ? Infinity : Job.Options.ToleranceOn(Job.Space.Geometry));
  }

  template <int Lanes, class Executor, class Velocity>
  void Run(const Executor& run, const Velocity& velocity) const {
    const TraceOptions& options = Job.Options;
    const Grid& grid = Job.Space.Geometry;
    const auto runWith = [&](auto scheme) {
      run(DivideUp(Count, Lanes), AdvanceParticles<Velocity, decltype(scheme), Lanes>{
                                      velocity,
                                      scheme,
                                      StepRules(options, grid, Job.Velocity.At),
                                      {grid.Origin, !options.NeedsDoublePoints(grid)},
                                      Particles,
                                      Active,
                                      Count,
                                      Trail});
    };
    if (options.Method == Integrator::RungeKutta45) {
      runWith(CashKarpScheme{});
    } else {
      runWith(FixedStepScheme{options.Method == Integrator::RungeKutta4});
    }
  }

  Context& Owner;
  const TraceJob& Job;
  /// The first field is the velocity.
  const ResidentData& Flow;
  Particle* Particles;
  const int* Active;
  int Count;
  TrailPageView Trail;
};

// Each picks its variant of the kernel, in a file of its own because they are slow to compile.
void AdvanceTrilinear(const AdvanceLaunch& launch);
void AdvanceInterpolated(const AdvanceLaunch& launch);

inline void Advance(const AdvanceLaunch& launch) {
  (launch.Job.IsTrilinear() ? AdvanceTrilinear : AdvanceInterpolated)(launch);
}

} // namespace cudaflow
