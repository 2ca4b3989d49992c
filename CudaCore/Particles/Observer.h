#pragma once

#include "Particles/ParticleSet.h"
#include "Particles/TimeStepper.h"
#include "Particles/TraceOptions.h"
#include "Partition/Bricks.h"

namespace cudaflow {

struct TrailRecorder;

/// The velocity that particles move through, as the first field of the slices before and after
/// them in time. A steady flow has the same one twice.
struct Flow {
  Bricks& Earlier;
  Bricks& Later;
  Interpolation Method;
  Precision Arithmetic;
  /// Each particle goes to the end of its streamline, or all take these steps in time.
  std::variant<TraceOptions, TimeSteps> Rules;
};

/// One launch of AdvanceParticles, over the active ones of some particles.
struct AdvanceLaunch {
  template <class KernelObserver>
  void Run(const KernelObserver& observer) const {
    const ResidentMesh& mesh = Slices[0]->Space;
    if (!mesh.Shape().System.IsPlain() || ForSamples(Field.Method) != Field.Method) {
      return RunAnywhere(observer);
    }
    if constexpr (std::is_same_v<KernelObserver, TrailRecorder>) {
      mesh.IsExplicit() ? RunInCells(observer) : RunOnGrid(observer);
    } else {
      mesh.IsExplicit() ? RunAnywhere(observer) : RunMapOnGrid(observer);
    }
  }

  // These pick the kernel's variant. AdvanceWithTrail.cxx, AdvanceForMaps.cxx, AdvanceInCells.cxx
  // and AdvanceAnywhere.cxx define them. The last serves any flow, but is the slowest.
  template <class KernelObserver>
  void RunOnGrid(const KernelObserver& observer) const;
  template <class KernelObserver>
  void RunMapOnGrid(const KernelObserver& observer) const;
  template <class KernelObserver>
  void RunInCells(const KernelObserver& observer) const;
  template <class KernelObserver>
  void RunAnywhere(const KernelObserver& observer) const;

  /// Lines that are cut at the boundary need a velocity beyond it.
  bool Clamps() const {
    const auto* options = std::get_if<TraceOptions>(&Field.Rules);
    return options == nullptr || options->EndOnBoundary;
  }

  /// How far outside a regular grid there is still a velocity.
  double GridTolerance() const {
    return Clamps() ? Infinity
                    : std::get<TraceOptions>(Field.Rules).ToleranceOn(Slices[0]->Space.Shape());
  }

  Context& Runner;
  const Flow& Field;
  /// The flow's two slices, or the same brick of each.
  std::array<const ResidentData*, 2> Slices;
  ParticleSet& Particles;
  /// Null if the particles are at home.
  const ParticleHome* Homes;
  /// Those before this launch, and the most that it takes.
  Index StepsTaken = 0;
  int Steps = 0;
};

/// Keeps what an analysis needs of the particles' steps. This is the host's side, which gives each
/// launch an observer for its kernel.
class Observer {
public:
  virtual ~Observer() = default;

  /// How many steps may pass before the particles that have ended are dropped.
  virtual int StepsBetweenCompactions(const AdvanceLaunch& launch) const = 0;
  /// Calls the launch's Run.
  virtual void Observe(const AdvanceLaunch& launch) = 0;
  /// All ranks call this once the particles are at home again.
  virtual void EndAdvance(Context& /*home*/, const Flow& /*flow*/) {}
};

/// Keeps nothing: the particles themselves say where they have ended.
class EndPointObserver final : public Observer {
public:
  int StepsBetweenCompactions(const AdvanceLaunch& launch) const override {
    // Lines that have lasted this long seldom end soon.
    return std::holds_alternative<TimeSteps>(launch.Field.Rules)
               ? 64
               : static_cast<int>(Clamp<Index>(launch.StepsTaken, 128, 512));
  }

  void Observe(const AdvanceLaunch& launch) override;
};

} // namespace cudaflow
