#pragma once

#include "Particles/Particle.h"
#include "Particles/RungeKutta.h"
#include "Particles/Stagnation.h"
#include "Particles/StreamlineRules.h"

namespace cudaflow {

/// The stepper (see AdvanceParticles) of a streamline: it sizes each step, cuts the last one short,
/// and says when the line ends. A step that finds no data changes the particle's State and nothing
/// else.
///
/// Near a sink a line multiplies its rounding errors until they are a cell wide. So that
/// every device, and vtkStreamTracer, still draw the same line, each operation here and in the
/// evaluator and the schemes is correctly rounded, follows VTK's order, and is never fused.
///
/// Desktop cards are slow in double. So where Real is float, an ordinary step takes only the sums
/// of position, time and length in that.
template <class Evaluator, class Scheme>
class StreamlineStepper {
public:
  using Real = typename Evaluator::Real;

  /// A step's end gives the next one its stage 0.
  static constexpr int FirstStage = 1;

  struct Setup {
    Evaluator Field;
    Scheme Method;
    StreamlineRules Rules;
  };

  CUDAFLOW_HOST_DEVICE explicit StreamlineStepper(const Setup& setup)
      : Field(setup.Field), Method(setup.Method), Rules(setup.Rules) {}

  CUDAFLOW_HOST_DEVICE static int StageCount(const Setup& setup) {
    return setup.Method.StageCount();
  }

  CUDAFLOW_HOST_DEVICE int Resume(Particle& p, int steps) {
    p.Cell = FindsWalls<Evaluator> ? p.Cell : -1; // a constant, so a grid's kernel records none
    StartAt(p);
    Start = Cast<Real>(p.Position);
    p.State = Evaluate(Start, Here, Speed);
    if (p.State == ParticleState::Moving) {
      p.State = StateAfterStep(p);
    } else if (p.State == ParticleState::MetMissingData && p.Steps == 0) {
      p.State = ParticleState::SeedInMissingData;
    }
    return steps;
  }

  CUDAFLOW_HOST_DEVICE static void Save(const Particle& p, Particle& stored) {
    stored.Length = p.Length;
    stored.NextStep = p.NextStep;
    stored.Reversals = p.Reversals;
    if constexpr (Evaluator::MayJump) {
      stored.Drift = p.Drift;
      stored.WatchedSteps = p.WatchedSteps;
    }
    if constexpr (FindsWalls<Evaluator>) {
      stored.Cell = p.Cell;
    }
  }

  CUDAFLOW_HOST_DEVICE void Begin(const Particle& p) {
    StartAt(p);
    if constexpr (HasChart<Evaluator>) {
      Field.CentreChart(Cell, p.Position);
    }
    if (Cuts == 0) {
      // After a rejection the cache has another cell.
      Unit = Rejected ? Unit : UnitSize();
      const auto next = static_cast<Real>(p.NextStep);
      Size = StepsInTime() ? next : Min(next * Unit, static_cast<Real>(LengthLeft(p)));
      if (!Jumps() && stagnation::Halvings(p) > 0) {
        Size = std::ldexp(Size, -stagnation::Halvings(p));
      }
    }
    Method.template Add<Real>(Stages, 0, Here);
  }

  CUDAFLOW_HOST_DEVICE void TakeStage(Particle& p, int stage) {
    const Slope<Real> offset = Method.Offset(Stages, stage, SignedSize(p));
    Slope<Real> slope{};
    Real speed = 0;
    if constexpr (HasChart<Evaluator>) {
      p.State = Evaluate<true>(Field.Displace(Cell, offset.Heading), slope, speed);
      slope.Heading = Field.InChart(Cell, slope.Heading);
    } else {
      p.State = Evaluate<true>(StartOf(p) + offset.Heading, slope, speed);
    }
    Method.template Add<Real>(Stages, stage, slope);
  }

  CUDAFLOW_HOST_DEVICE StepOutcome Finish(Particle& p) {
    const Slope<Real> result = Method.Result(Stages, SignedSize(p));
    Stride stride{Cast<double>(result.Heading), StepsInTime() ? SignedSize(p) : result.TimeRate,
                  StepsInTime() ? Norm(result.Heading) : Size, p.NextStep};
    if (IsSingle && !StepsInTime() && Size == static_cast<Real>(LengthLeft(p))) {
      stride.Length = LengthLeft(p);
    }
    if constexpr (Scheme::Adaptive) {
      if (Adapts() && Cuts == 0) {
        Vec3<Real> error = Method.Error(Stages, SignedSize(p));
        if constexpr (HasChart<Evaluator>) { // whose cells may be a thousand times as wide as high
          error = Rules.ErrorIsInCells ? Vec3d{Field.CellsAlong(Cell, error), 0, 0} : error;
        }
        Real limit = ErrorLimit();
        if constexpr (IsSingle) { // whose squares might be out of range
          error = 1 / limit * error;
          limit = 1;
        }
        stride.NextStep = Limits().StepAfter(Size / Unit, Dot(error, error), limit);
        Rejected =
            Dot(error, error) > Square(limit) && static_cast<Real>(p.NextStep) > Limits().Least;
        if (Rejected) {
          p.NextStep = stride.NextStep;
          return StepOutcome::Stayed;
        }
      }
    }
    if (Cuts == 0 && IsHeldByStagnation(p, result.Heading, stride)) {
      return StepOutcome::Stayed;
    }
    if constexpr (HasChart<Evaluator>) {
      stride.Move = Field.Displace(Cell, stride.Move) - p.Position;
    }
    Vec3d end = p.Position + stride.Move;
    if constexpr (FindsWalls<Evaluator>) {
      Field.EndAt(Cell, end);
    }
    Vec3<Real> rounded = Cast<Real>(end);
    bool endsOnFace = false;
    if (Cuts > 0 || stride.Length > LengthLeft(p) || (Rules.HasFaces && !Contains(end, rounded))) {
      // The step goes too far. Scale it until it just reaches the limit, then close what is left
      // of the gap along its chord.
      const double toFace = Rules.HasFaces ? Reach(p, stride.Move) : Infinity;
      const double reach = Min(toFace, LengthLeft(p) / stride.Length);
      if (toFace * stride.Length <= Rules.SnapMargin) {
        p.State = ParticleState::LeftDomain;
        return StepOutcome::Stayed;
      }
      // A wall is costly to find, and only from beyond it. So one more try aims just past it.
      const bool isAtWall = FindsWalls<Evaluator> && reach == toFace;
      if (isAtWall
              ? Cuts == 0 && reach < 0.9
              : Cuts < MostCuts && std::abs(reach - 1) > 1e-7 && reach < (Cuts == 0 ? 1 : 1.5)) {
        Size = static_cast<Real>(Size * (isAtWall ? 1.05 * reach : reach));
        ++Cuts;
        return StepOutcome::Retake;
      }
      if (reach < 1.01) { // otherwise it only grazed a face, and goes on along it
        stride = {reach * stride.Move, reach * stride.Elapsed, reach * stride.Length,
                  stride.NextStep};
        end = p.Position + stride.Move;
        endsOnFace = reach == toFace;
        if constexpr (FindsWalls<Evaluator>) {
          isAtWall ? void() : Field.EndAt(Cell, end);
        }
      }
      if (Rules.HasFaces && !FindsWalls<Evaluator>) {
        end = Rules.Faces.Snap(end, Rules.SnapMargin);
      }
      rounded = Cast<Real>(end);
      Cuts = 0;
    }
    if constexpr (FindsWalls<Evaluator>) {
      end = Cell.Last.Position;
    }
    Start = rounded;
    return Arrive(p, stride, end, endsOnFace);
  }

private:
  static constexpr bool IsSingle = std::is_same_v<Real, float>;
  static constexpr double PrefetchSteps = 4;
  /// How often a step is retaken to make it end on a face or at the maximum length.
  static constexpr int MostCuts = 5;

  struct Stride {
    Vec3d Move;
    double Elapsed;
    double Length;
    double NextStep;
    bool TurnsBack = false;
  };

  CUDAFLOW_HOST_DEVICE const StepLimits<Real>& Limits() const {
    if constexpr (IsSingle) {
      return Rules.NarrowLimits;
    } else {
      return Rules.Limits;
    }
  }

  CUDAFLOW_HOST_DEVICE Vec3<Real> StartOf(const Particle& p) const {
    return IsSingle ? Start : Cast<Real>(p.Position);
  }

  CUDAFLOW_HOST_DEVICE bool Jumps() const { return Evaluator::MayJump && Rules.FieldJumps; }

  CUDAFLOW_HOST_DEVICE void StartAt([[maybe_unused]] const Particle& p) {
    if constexpr (FindsWalls<Evaluator>) {
      Field.StartAt(Cell, p.Cell, p.Position);
    }
  }

  CUDAFLOW_HOST_DEVICE bool Contains([[maybe_unused]] const Vec3d& end,
                                     [[maybe_unused]] const Vec3<Real>& rounded) const {
    if constexpr (FindsWalls<Evaluator>) {
      return Cell.Last.Reach() > 1;
    } else {
      return Rules.Faces.Contains(end, rounded);
    }
  }

  /// The multiple of a move that reaches the boundary.
  CUDAFLOW_HOST_DEVICE double Reach([[maybe_unused]] const Particle& p,
                                    [[maybe_unused]] const Vec3d& move) const {
    if constexpr (FindsWalls<Evaluator>) {
      return Cell.Last.Reach();
    } else {
      return Rules.Faces.Reach(p.Position, move);
    }
  }

  /// The cells of an explicit mesh differ too much for one limit.
  CUDAFLOW_HOST_DEVICE Real ErrorLimit() const {
    constexpr auto usual = static_cast<Real>(TraceOptions::UsualError);
    if (HasChart<Evaluator> && Rules.ErrorIsInCells) {
      return usual;
    }
    const bool isLocal = FindsWalls<Evaluator> && Rules.ErrorIsInCells;
    return isLocal ? usual * Field.CellLength(Cell) / Limits().RootOfDimension : Limits().Error;
  }

  /// Returns whether the step is refused: for a shorter one, or because the line has ended.
  CUDAFLOW_HOST_DEVICE bool IsHeldByStagnation(Particle& p, const Vec3<Real>& move,
                                               Stride& stride) {
    if (StepsInTime() && !Jumps()) { // these slow down with the flow
      if ((!IsSingle || Start + move == Start) && p.Position + stride.Move == p.Position) {
        p.State = ParticleState::TooSlow;
      }
      return p.State == ParticleState::TooSlow;
    }
    const Real straight = StepsInTime() ? Size * Dot(Here.Heading, Here.Heading) : Size;
    stride.TurnsBack =
        p.Sense * Dot(move, Here.Heading) < static_cast<Real>(stagnation::LeastProgress) * straight;
    Rejected = stride.TurnsBack && !Jumps() && stagnation::Halvings(p) >= 0;
    if (Rejected) {
      stagnation::CountInContinuousField(p, true);
      if (stagnation::Halvings(p) > stagnation::MostHalvings) {
        p.State = ParticleState::TooSlow;
      }
    }
    return Rejected;
  }

  CUDAFLOW_HOST_DEVICE StepOutcome Arrive(Particle& p, const Stride& stride, const Vec3d& end,
                                          bool onFace) {
    const Real oldSpeed = Speed;
    p.State = Evaluate(IsSingle ? Start : Cast<Real>(end), Here, Speed);
    if (p.State == ParticleState::Moving && IsTooSlow() &&
        (IsSingle ? oldSpeed + Speed : std::sqrt(oldSpeed) + std::sqrt(Speed)) <=
            2 * Limits().TerminalSpeed) {
      p.State = ParticleState::TooSlow;
    }
    if (p.State != ParticleState::Moving) {
      return StepOutcome::Stayed;
    }
    if (p.Steps % 2 == 0) { // a usual step is a quarter of a cell
      Field.Prefetch(Cell, Cast<Real>(end + PrefetchSteps * stride.Move));
    }
    if constexpr (FindsWalls<Evaluator>) {
      p.Cell = Cell.Last.Cell;
    }
    Vec3d move = FindsWalls<Evaluator> ? end - p.Position : stride.Move; // a surface folds it
    if constexpr (HasChart<Evaluator>) {
      move = move * Cell.Map.Scales;
    }
    p.Position = end;
    p.Time += stride.Elapsed;
    p.Length += stride.Length;
    p.NextStep = stride.NextStep;
    ++p.Steps;
    p.State = onFace ? ParticleState::LeftDomain : StateAfterStep(p);
    if (!Jumps()) {
      stagnation::CountInContinuousField(p, stride.TurnsBack);
    } else if (stagnation::IsTrappedBetweenCells(p, stride.TurnsBack, move, stride.Length)) {
      p.State = ParticleState::TooSlow;
    }
    return StepOutcome::Moved;
  }

  CUDAFLOW_HOST_DEVICE bool Adapts() const { return Scheme::Adaptive && Limits().Error > 0; }
  CUDAFLOW_HOST_DEVICE Real SignedSize(const Particle& p) const { return p.Sense * Size; }
  CUDAFLOW_HOST_DEVICE double LengthLeft(const Particle& p) const {
    return Rules.MaximumLength - p.Length;
  }

  CUDAFLOW_HOST_DEVICE bool StepsInTime() const { return Rules.Unit == StepUnit::Time; }

  CUDAFLOW_HOST_DEVICE bool IsTooSlow() const {
    return Speed <= (IsSingle ? Limits().TerminalSpeed : Square(Limits().TerminalSpeed));
  }

  /// The order is vtkStreamTracer's.
  CUDAFLOW_HOST_DEVICE ParticleState StateAfterStep(const Particle& p) const {
    if (IsTooSlow()) {
      return ParticleState::TooSlow;
    }
    if (p.Length >= Rules.FullLength) {
      return ParticleState::OutOfLength;
    }
    return p.Steps > Rules.MaximumSteps ? ParticleState::OutOfSteps : ParticleState::Moving;
  }

  /// An evaluator that finds walls is at the start or the end of a step already.
  template <bool IsStage = false>
  CUDAFLOW_HOST_DEVICE ParticleState Evaluate([[maybe_unused]] const Vec3<Real>& position,
                                              Slope<Real>& slope, Real& speed) {
    Vec3<Real> velocity{};
    LocationStatus status{};
    if constexpr (!FindsWalls<Evaluator>) {
      status = Field.Evaluate(Cell, position, velocity);
    } else if constexpr (IsStage) {
      status = Field.Evaluate(Cell, position, 0, velocity);
    } else {
      status = Cell.Last.GetVelocity(Field.Clamps, velocity);
    }
    if (status != LocationStatus::Inside) {
      return StateFor(status);
    }
    if (IsSingle && IsStage &&
        StepsInTime()) { // which needs no speed; in double this gains nothing
      slope = {velocity, 1};
      return ParticleState::Moving;
    }
    const Real square = Dot(velocity, velocity);
    if constexpr (IsSingle) {
      if (!(square > 1e-30F && square < 1e30F)) { // a float holds such a speed, but not its square
        const Vec3d wide = Cast<double>(velocity);
        speed = static_cast<float>(Norm(wide));
        return ToSlope(wide, Dot(wide, wide), slope);
      }
    }
    speed = IsSingle ? std::sqrt(square) : square;
    return ToSlope(velocity, square, slope);
  }

  template <class T>
  CUDAFLOW_HOST_DEVICE ParticleState ToSlope(const Vec3<T>& velocity, T speedSquared,
                                             Slope<Real>& slope) const {
    if (!(speedSquared <= std::numeric_limits<T>::max())) {
      return ParticleState::MetMissingData;
    }
    if (StepsInTime()) {
      slope = {Cast<Real>(velocity), 1};
    } else if (speedSquared > 0) {
      const T speed = std::sqrt(speedSquared);
      const T timeRate = 1 / speed;
      slope = {Cast<Real>(Divide(velocity, speed, timeRate)), static_cast<Real>(timeRate)};
    } else {
      slope = {};
    }
    return ParticleState::Moving;
  }

  CUDAFLOW_HOST_DEVICE Real UnitSize() const {
    if (Rules.Unit == StepUnit::CellLengthAlongFlow) {
      return Limits().RootOfDimension / Field.CellsAlong(Cell, Here.Heading);
    }
    if (Rules.Unit == StepUnit::CellLength) {
      return Field.CellLength(Cell);
    }
    return 1;
  }

  const Evaluator& Field;
  const Scheme& Method;
  const StreamlineRules& Rules;
  typename Evaluator::Cache Cell;
  Slope<Real> Here{};
  /// The particle's position, rounded.
  Vec3<Real> Start{};
  /// In double it is squared, which saves a root.
  Real Speed = 0;

  // Of the step under way.
  typename Scheme::template Memory<Slope<Real>> Stages{};
  Real Unit = 1;
  Real Size = 0;
  int Cuts = 0;
  bool Rejected = false;
};

} // namespace cudaflow
