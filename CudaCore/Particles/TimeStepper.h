#pragma once

#include "Field/TemporalEvaluator.h"
#include "Mesh/Bounds.h"
#include "Particles/Particle.h"
#include "Particles/RungeKutta.h"

namespace cudaflow {

/// Equal steps in time that all particles take together, between two slices of a flow. The steps
/// of a series are numbered from its start.
struct TimeSteps {
  /// The time at which step number OriginStep starts.
  double Origin = 0;
  Index OriginStep = 0;
  /// Negative for backward.
  double Size = 0;
  /// Counted from OriginStep: the first step to take, and the one after the last.
  int Begin = 0;
  int End = 0;
  TimeBlend Blend{};
};

/// The stepper (see AdvanceParticles) of an unsteady flow, by the classical Runge-Kutta scheme. As
/// on a streamline no operation is fused, so that a particle goes the same way on every device. Its
/// evaluator takes a time: see TimeBlend.
template <class Evaluator>
class TimeStepper {
public:
  using Real = typename Evaluator::Real;
  static constexpr int FirstStage = 0;

  struct Setup {
    /// It must be clamped beyond the faces.
    Evaluator Field;
    TimeSteps Steps;
    Bounds Faces;
    double Margin;
  };

  CUDAFLOW_HOST_DEVICE explicit TimeStepper(const Setup& setup) : Rules(setup) {}

  CUDAFLOW_HOST_DEVICE static int StageCount(const Setup& /*setup*/) {
    return Scheme().StageCount();
  }

  CUDAFLOW_HOST_DEVICE int Resume(Particle& p, int steps) {
    Step = static_cast<int>(p.ReleaseStep + p.Steps - Rules.Steps.OriginStep);
    p.Cell = FindsWalls<Evaluator> ? p.Cell : -1; // as in StreamlineStepper
    if constexpr (FindsWalls<Evaluator>) {        // the mesh may be another by now
      Rules.Field.StartAt(Cells, p.Cell, p.Position, TimeAt(Step));
      p.State = Step < Rules.Steps.End ? StateFor(Cells.Last.Status) : p.State;
    }
    return Min(steps, Rules.Steps.End - Step);
  }

  CUDAFLOW_HOST_DEVICE static void Save([[maybe_unused]] const Particle& p,
                                        [[maybe_unused]] Particle& stored) {
    if constexpr (FindsWalls<Evaluator>) {
      stored.Cell = p.Cell;
    }
  }

  CUDAFLOW_HOST_DEVICE void Begin([[maybe_unused]] const Particle& p) {
    Stages = {};
    if constexpr (HasChart<Evaluator>) {
      Rules.Field.CentreChart(Cells, p.Position);
    }
    if constexpr (FindsWalls<Evaluator>) {
      Rules.Field.StartAt(Cells, p.Cell, p.Position, TimeAt(Step));
    }
  }

  CUDAFLOW_HOST_DEVICE void TakeStage(Particle& p, int stage) {
    const double size = Rules.Steps.Size;
    Vec3<Real> velocity{};
    const Vec3<Real> offset = Scheme().Offset(Stages, stage, static_cast<Real>(size));
    const Real node = FixedStepScheme::Node<Real>(stage);
    Real time = static_cast<Real>(Step) + node;
    if constexpr (std::is_same_v<Real, double>) {
      time = TimeAt(Step) + node * size;
    }
    LocationStatus status{};
    if constexpr (HasChart<Evaluator>) {
      status = Rules.Field.Evaluate(Cells, Rules.Field.Displace(Cells, offset), time, velocity);
      velocity = Rules.Field.InChart(Cells, velocity);
    } else {
      status = Rules.Field.Evaluate(Cells, Cast<Real>(p.Position) + offset, time, velocity);
    }
    if (status == LocationStatus::Inside) {
      Scheme().template Accumulate<Real>(Stages, stage, velocity);
    } else { // only a position that is not finite is outside a clamped field
      p.State = status == LocationStatus::Elsewhere ? ParticleState::LeftBlock
                                                    : ParticleState::MetMissingData;
    }
  }

  /// Takes the move, or the part of it up to a face.
  CUDAFLOW_HOST_DEVICE StepOutcome Finish(Particle& p) {
    [[maybe_unused]] const Bounds& faces = Rules.Faces;
    Vec3d move = Cast<double>(Scheme().Result(Stages, static_cast<Real>(Rules.Steps.Size)));
    if constexpr (HasChart<Evaluator>) {
      move = Rules.Field.Displace(Cells, move) - p.Position;
    }
    Vec3d end = p.Position + move;
    double time = TimeAt(Step + 1);
    bool moves = true;
    if constexpr (FindsWalls<Evaluator>) {
      Rules.Field.EndAt(Cells, end, time);
      if (Cells.Last.Status == LocationStatus::Missing ||
          Cells.Last.Status == LocationStatus::Elsewhere) {
        p.State = StateFor(Cells.Last.Status);
        return StepOutcome::Stayed;
      }
      const double toWall = Cells.Last.Reach();
      end = Cells.Last.Position;
      p.Cell = Cells.Last.Cell;
      if (toWall <= 1) {
        moves = toWall * Norm(move) > Rules.Margin * 1e-3;
        const double reach = moves ? toWall : 0;
        p.State = ParticleState::LeftDomain;
        end = Rules.Field.Moves() ? p.Position + reach * move : end;
        time = TimeAt(Step) + reach * Rules.Steps.Size;
      }
    } else if (!faces.Contains(end, Cast<Real>(end))) {
      const Vec3d beyond = end - faces.Snap(end, 0);
      const double reach = faces.Reach(p.Position, move);
      if (reach < 1 && Dot(beyond, beyond) > Square(Rules.Margin)) {
        moves = reach > 0;
        p.State = ParticleState::LeftDomain;
        end = faces.Snap(p.Position + reach * move, Rules.Margin);
        time = TimeAt(Step) + reach * Rules.Steps.Size;
      } else {
        end = end - beyond; // rounding in the data has pushed it through a wall
      }
    }
    p.Position = end;
    p.Time = time;
    p.Steps += moves ? 1 : 0;
    ++Step;
    return moves ? StepOutcome::Moved : StepOutcome::Stayed;
  }

private:
  CUDAFLOW_HOST_DEVICE static FixedStepScheme Scheme() { return {true}; }

  CUDAFLOW_HOST_DEVICE double TimeAt(int step) const {
    return Rules.Steps.Origin + step * Rules.Steps.Size;
  }

  const Setup& Rules;
  typename Evaluator::Cache Cells;
  FixedStepScheme::Memory<Vec3<Real>> Stages{};
  int Step = 0;
};

} // namespace cudaflow
