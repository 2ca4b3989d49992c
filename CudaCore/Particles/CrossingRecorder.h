#pragma once

#include "Particles/TrailKernels.h"

namespace cudaflow {

/// A plane in a grid's coordinates. Along a periodic axis it comes again in each period.
struct Section {
  CUDAFLOW_HOST_DEVICE double HeightOf(const Vec3d& position) const {
    return Dot(Normal, position - Origin);
  }

  /// The height of the last copy of the plane below a height.
  CUDAFLOW_HOST_DEVICE double PlaneBelow(double height) const {
    return Period > 0 ? Period * std::floor(height / Period) : height >= 0 ? 0 : -Infinity;
  }

  /// The height of the copy that lies between two positions, or NaN.
  CUDAFLOW_HOST_DEVICE double PlaneBetween(const Vec3d& from, const Vec3d& to) const {
    const double first = PlaneBelow(HeightOf(from));
    const double second = PlaneBelow(HeightOf(to));
    return first != second ? Max(first, second) : NaN;
  }

  /// The share of the way at which a straight line has this height.
  CUDAFLOW_HOST_DEVICE double ShareAt(double height, const Vec3d& from, const Vec3d& to) const {
    const double rise = Dot(Normal, to - from);
    return rise != 0 ? (height - HeightOf(from)) / rise : 0;
  }

  Vec3d Origin;
  Vec3d Normal;
  /// 0 if it does not repeat.
  double Period;
  /// Only the half of the plane that this points into counts, or all of it if this is zero.
  Vec3d Half;
};

/// A step that crosses a Section.
struct CrossingStep {
  Vec3d From;
  Vec3d To;
};

struct CrossingCount {
  Index StepsAtLast;
  int Count;
  /// Of the crossings that count: 1 along the normal, -1 against it, 0 both.
  int Sense;
};

/// The observer (see AdvanceParticles) that keeps the steps across a section, and ends a particle
/// once it has enough. With no Counts it keeps nothing. A particle's id is its slot.
struct CrossingRecorder {
  /// For a Sense that the first step is to give.
  static constexpr int SenseAtSeed = 2;

  CUDAFLOW_HOST_DEVICE void OnStep(const Vec3d& before, Particle& p) const {
    if (Counts == nullptr) {
      return;
    }
    const double height = Plane.PlaneBetween(before, p.Position);
    if (std::isnan(height) && p.Steps % 64 != 1) {
      return;
    }
    CrossingCount& own = Counts[p.Id];
    const int sense = Dot(Plane.Normal, p.Position - before) < 0 ? -1 : 1;
    own.Sense = own.Sense == SenseAtSeed ? sense : own.Sense;
    const double share = Plane.ShareAt(height, before, p.Position);
    if (!std::isnan(height) &&
        share > (p.Steps == 1 ? 1e-3 : -1) && // a seed on the plane is no crossing
        own.Sense != -sense &&
        Dot(Plane.Half, Lerp(before, p.Position, share) - Plane.Origin) >= 0) {
      Steps[p.Id * MostCrossings + own.Count++] = {before, p.Position};
      own.StepsAtLast = p.Steps;
    }
    if (own.Count == MostCrossings) {
      p.State = ParticleState::OutOfLength;
    } else if (p.Steps - own.StepsAtLast > MostStepsBetween && p.State == ParticleState::Moving) {
      p.State = ParticleState::OutOfSteps;
    }
  }

  Section Plane{};
  int MostCrossings = 0;
  Index MostStepsBetween = 0;
  CrossingCount* Counts = nullptr;
  CrossingStep* Steps = nullptr;
};

/// Either recorder, so that one kernel serves both.
struct AnyRecorder : TrailRecorder {
  CUDAFLOW_HOST_DEVICE void OnStep(State& count, Index item, const Vec3d& before,
                                   Particle& p) const {
    TrailRecorder::OnStep(count, item, before, p);
    Crossings.OnStep(before, p);
  }

  CrossingRecorder Crossings{};
};

} // namespace cudaflow
