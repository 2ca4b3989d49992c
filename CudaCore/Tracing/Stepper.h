#pragma once

#include "Tracing/Enclosure.h"
#include "Tracing/RungeKutta.h"
#include "Tracing/TraceOptions.h"

namespace cudaflow {

/// TraceOptions as they apply to one grid.
struct StepRules {
  StepRules(const TraceOptions& options, const Grid& grid)
      : Faces(grid), Unit(options.Unit),
        LeastStep(options.MinimumStep > 0 ? options.MinimumStep : options.InitialStep),
        MostStep(options.MaximumStep > 0 ? options.MaximumStep : options.InitialStep),
        ErrorLimit(options.ErrorLimitOn(grid)), MaximumLength(options.MaximumLength),
        TerminalSpeed(options.TerminalSpeed), MaximumSteps(options.MaximumSteps),

        RootOfDimension(std::sqrt(grid.Dimension())), HasFaces(options.EndOnBoundary),
        SnapMargin(1e-9 * grid.SmallestCellSide()) {}

  Enclosure Faces;
  StepUnit Unit;
  double LeastStep;
  double MostStep;
  double ErrorLimit;
  double MaximumLength;
  double TerminalSpeed;
  Index MaximumSteps;

  double RootOfDimension;
  /// Whether lines are cut at Faces. The velocity must then be clamped beyond them.
  bool HasFaces;
  double SnapMargin;
};

/// Moves one particle: it sizes each step, cuts the last one short, and says when the line ends.
///
/// Near a sink a line multiplies its rounding errors a billionfold in a few dozen steps. So that
/// every device, and vtkStreamTracer, still draw the same line, each operation here and in the
/// cursor and the schemes is correctly rounded, follows VTK's order, and is never fused.
template <class Velocity, class Scheme>
class Stepper {
public:
  using Real = typename Velocity::Real;

  CUDAFLOW_HOST_DEVICE Stepper(const Velocity& field, const Scheme& scheme, const StepRules& rules)
      : Field(field), Integrate(scheme), Rules(rules) {}

  /// Call once before the first step of a launch.
  CUDAFLOW_HOST_DEVICE void Resume(Particle& p) {
    p.State = Evaluate(Cast<Real>(p.Position), p.Time, Here, SpeedSquared);
    if (p.State == ParticleState::Moving) {
      p.State = Verdict(p);
    }
  }

  /// Returns whether the particle moved. A refused step changes its State and nothing else. A step
  /// that errs too much only shortens the next, so that a GPU's other threads need not wait for it.
  CUDAFLOW_HOST_DEVICE bool Step(Particle& p) {
    Plan plan{};
    ParticleState state = MakePlan(p, plan);
    if (state == ParticleState::Moving && plan.Rejected) {
      p.NextStep = plan.NextStep;
      return false;
    }
    Slope<Real> there{};
    Real speedSquared = 0;
    if (state == ParticleState::Moving) {
      state = Evaluate(Cast<Real>(plan.End), p.Time + plan.Elapsed, there, speedSquared);
    }
    if (state == ParticleState::Moving && IsTooSlow(speedSquared) &&
        std::sqrt(SpeedSquared) + std::sqrt(speedSquared) <= 2 * Rules.TerminalSpeed) {
      state = ParticleState::TooSlow;
    }
    if (state != ParticleState::Moving) {
      p.State = state;
      return false;
    }
    if (p.Steps % 2 == 0) { // a usual step is a quarter of a cell
      Cursor.Prefetch(Field, Cast<Real>(plan.End + PrefetchSteps * (plan.End - p.Position)));
    }
    Here = there;
    SpeedSquared = speedSquared;
    p.Position = plan.End;
    p.Time += plan.Elapsed;
    p.Length = plan.Length;
    p.NextStep = plan.NextStep;
    ++p.Steps;
    p.State = plan.EndsOnFace ? ParticleState::LeftDomain : Verdict(p);
    return true;
  }

private:
  static constexpr double PrefetchSteps = 4;
  /// How often a step is retaken to make it end on a face or at the maximum length.
  static constexpr int MostCuts = 3;

  struct Plan {
    Vec3d End;
    double Elapsed;
    double Length;
    double NextStep;
    bool EndsOnFace;
    bool Rejected;
  };

  CUDAFLOW_HOST_DEVICE bool StepsInTime() const { return Rules.Unit == StepUnit::Time; }

  CUDAFLOW_HOST_DEVICE bool IsTooSlow(Real speedSquared) const {
    return speedSquared <= static_cast<Real>(Square(Rules.TerminalSpeed));
  }

  /// The order is vtkStreamTracer's.
  CUDAFLOW_HOST_DEVICE ParticleState Verdict(const Particle& p) const {
    if (IsTooSlow(SpeedSquared)) {
      return ParticleState::TooSlow;
    }
    if (p.Length >= Rules.MaximumLength * (1 - 1e-12)) { // a sum of steps may fall just short
      return ParticleState::OutOfLength;
    }
    return p.Steps > Rules.MaximumSteps ? ParticleState::OutOfSteps : ParticleState::Moving;
  }

  CUDAFLOW_HOST_DEVICE ParticleState Evaluate(const Vec3<Real>& position, double time,
                                              Slope<Real>& slope, Real& speedSquared) {
    Vec3<Real> velocity;
    const ParticleState state = Cursor.Sample(Field, position, time, velocity);
    if (state != ParticleState::Moving) {
      return state;
    }
    speedSquared = Dot(velocity, velocity);
    if (!(speedSquared <= std::numeric_limits<Real>::max())) {
      return ParticleState::MetMissingData;
    }
    if (StepsInTime()) {
      slope = {velocity, 1};
    } else if (speedSquared > 0) {
      const Real speed = std::sqrt(speedSquared);
      const Real pace = 1 / speed;
      slope = {Divide(velocity, speed, pace), pace};
    } else {
      slope = {};
    }
    return ParticleState::Moving;
  }

  CUDAFLOW_HOST_DEVICE double UnitSize() const {
    if (Rules.Unit == StepUnit::CellLengthAlongFlow) {
      return static_cast<Real>(Rules.RootOfDimension) / Norm(Cursor.InCells(Field, Here.Heading));
    }
    if (Rules.Unit == StepUnit::CellLength) {
      return Cursor.CellDiagonal(Field);
    }
    return 1;
  }

  /// The factor by which a step with this error could change, and just meet the limit.
  CUDAFLOW_HOST_DEVICE double StepFactor(double errorSquared) const {
    // Roots round the same way on every device, which pow does not. Float is plenty for a guess.
    const auto excess =
        static_cast<float>(Clamp(errorSquared / Square(Rules.ErrorLimit), 1e-30, 1e30));
    const float fourthRoot = std::sqrt(std::sqrt(std::sqrt(excess))); // of the error's ratio
    const float eighthRoot = std::sqrt(fourthRoot);
    const float nearlyFifthRoot = eighthRoot * std::sqrt(eighthRoot);
    return Clamp(0.9F / (excess > 1 ? fourthRoot : nearlyFifthRoot), 0.1F, 5.0F);
  }

  CUDAFLOW_HOST_DEVICE ParticleState MakePlan(const Particle& p, Plan& plan) {
    const Vec3<Real> start = Cast<Real>(p.Position);
    const auto slopeAt = [&](const Vec3<Real>& move, Real elapsed, Slope<Real>& slope) {
      Real speedSquared = 0;
      return Evaluate(start + move, p.Time + elapsed, slope, speedSquared);
    };
    const bool adapts = Scheme::Adaptive && Rules.ErrorLimit > 0;
    const double unit = UnitSize();
    const double lengthLeft = Rules.MaximumLength - p.Length;
    plan.NextStep = adapts ? Clamp(p.NextStep, Rules.LeastStep, Rules.MostStep) : p.NextStep;
    double size = StepsInTime() ? plan.NextStep : Min(plan.NextStep * unit, lengthLeft);
    const double fullSize = size;

    for (int cuts = 0;;) {
      Stride<Real> stride;
      const ParticleState state =
          Integrate(slopeAt, Here, static_cast<Real>(p.Sense * size), stride);
      if (state != ParticleState::Moving) {
        return state;
      }
      const Vec3d move = Cast<double>(stride.Move);
      plan.End = p.Position + move;
      plan.Elapsed = StepsInTime() ? p.Sense * size : stride.Elapsed;
      plan.EndsOnFace = false;
      const double length = StepsInTime() ? Norm(stride.Move) : size;
      plan.Length = p.Length + length;

      if (adapts && cuts == 0) {
        plan.Rejected =
            stride.ErrorSquared > Square(Rules.ErrorLimit) && plan.NextStep > Rules.LeastStep;
        plan.NextStep = size / unit * StepFactor(stride.ErrorSquared);
        if (plan.Rejected) {
          return ParticleState::Moving;
        }
      }
      if (cuts == 0 && length <= lengthLeft &&
          (!Rules.HasFaces || Rules.Faces.Contains(plan.End))) {
        return ParticleState::Moving;
      }

      // The step goes too far. Scale it until it just reaches the limit, then close what is left
      // of the gap along its chord.
      const double toFace = Rules.HasFaces ? Rules.Faces.Reach(p.Position, move) : Infinity;
      const double reach = Min(toFace, lengthLeft / length);
      if (toFace * length <= Rules.SnapMargin) {
        return ParticleState::LeftDomain;
      }
      if (cuts < MostCuts && std::abs(reach - 1) > 1e-7 && size * reach < fullSize) {
        size *= reach;
        ++cuts;
        continue;
      }
      if (reach < 1 + 1e-4) {
        plan.End = p.Position + reach * move;
        plan.Elapsed *= reach;
        plan.Length = p.Length + reach * length;
        plan.EndsOnFace = reach == toFace;
      }
      plan.End = Rules.HasFaces ? Rules.Faces.Snap(plan.End, Rules.SnapMargin) : plan.End;
      return ParticleState::Moving;
    }
  }

  const Velocity& Field;
  const Scheme& Integrate;
  const StepRules& Rules;
  typename Velocity::Cursor Cursor;
  Slope<Real> Here{};
  Real SpeedSquared = 0;
};

} // namespace cudaflow
