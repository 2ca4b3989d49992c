#pragma once

#include "Mesh/Bounds.h"
#include "Particles/Particle.h"
#include "Particles/RungeKutta.h"
#include "Particles/Stagnation.h"
#include "Particles/TraceOptions.h"

namespace cudaflow {

/// TraceOptions as they apply to one grid.
struct StreamlineRules {
  /// On a curved surface the velocity jumps at each edge.
  StreamlineRules(const TraceOptions& options, const ResidentMesh& mesh, Association vectors)
      : StreamlineRules(options, mesh.Shape(),
                        vectors == Association::Cells || mesh.IsCurvedSurface()) {}

  StreamlineRules(const TraceOptions& options, const Grid& grid, bool fieldJumps)
      : Faces(grid), Unit(options.Unit), LeastStep(options.LeastStep()),
        MostStep(options.MostStep()), ErrorLimit(options.ErrorLimitOn(grid)),
        ErrorIsInCells(options.MaximumError < 0), MaximumLength(options.MaximumLength),
        TerminalSpeed(options.TerminalSpeed), MaximumSteps(options.MaximumSteps),
        RootOfDimension(std::sqrt(grid.Dimension())), HasFaces(options.EndOnBoundary),
        SnapMargin(1e-9 * grid.SmallestCellSide()),
        FieldJumps(fieldJumps || options.Blend == Interpolation::Nearest) {}

  /// A line this long has reached its maximum. A sum of steps may fall just short of that.
  CUDAFLOW_HOST_DEVICE double FullLength() const { return MaximumLength * (1 - 1e-12); }

  /// The step that would just meet the limit, after one with this error.
  CUDAFLOW_HOST_DEVICE double StepAfter(double step, double errorSquared, double limit) const {
    // Roots round the same way on every device, which pow does not. Float is plenty for a guess.
    const auto excess = static_cast<float>(Clamp(errorSquared / Square(limit), 1e-30, 1e30));
    const float fourthRoot = std::sqrt(std::sqrt(std::sqrt(excess))); // of the error's ratio
    const float eighthRoot = std::sqrt(fourthRoot);
    const float nearlyFifthRoot = eighthRoot * std::sqrt(eighthRoot);
    const double factor = Clamp(0.9F / (excess > 1 ? fourthRoot : nearlyFifthRoot), 0.1F, 5.0F);
    return Clamp(step * factor, LeastStep, MostStep);
  }

  Bounds Faces;
  StepUnit Unit;
  double LeastStep;
  double MostStep;
  double ErrorLimit;
  bool ErrorIsInCells;
  double MaximumLength;
  double TerminalSpeed;
  Index MaximumSteps;
  double RootOfDimension;
  /// Whether lines are cut at Faces. The velocity must then be clamped beyond them.
  bool HasFaces;
  double SnapMargin;
  bool FieldJumps;
};

/// The stepper (see AdvanceParticles) of a streamline: it sizes each step, cuts the last one short,
/// and says when the line ends. A step that finds no data changes the particle's State and nothing
/// else.
///
/// Near a sink a line multiplies its rounding errors until they are a cell wide. So that
/// every device, and vtkStreamTracer, still draw the same line, each operation here and in the
/// evaluator and the schemes is correctly rounded, follows VTK's order, and is never fused.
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
    p.State = Evaluate(Cast<Real>(p.Position), Here, SpeedSquared);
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
      Size = StepsInTime() ? p.NextStep : Min(p.NextStep * Unit, LengthLeft(p));
      if (!Jumps() && stagnation::Halvings(p) > 0) {
        Size = std::ldexp(Size, -stagnation::Halvings(p));
      }
    }
    Method.template Add<Real>(Stages, 0, Here);
  }

  CUDAFLOW_HOST_DEVICE void TakeStage(Particle& p, int stage) {
    const Slope<Real> offset = Method.Offset(Stages, stage, SignedSize(p));
    Slope<Real> slope{};
    double speedSquared = 0;
    if constexpr (HasChart<Evaluator>) {
      p.State = Evaluate<true>(Field.Displace(Cell, offset.Heading), slope, speedSquared);
      slope.Heading = Field.InChart(Cell, slope.Heading);
    } else {
      p.State = Evaluate<true>(Cast<Real>(p.Position) + offset.Heading, slope, speedSquared);
    }
    Method.template Add<Real>(Stages, stage, slope);
  }

  CUDAFLOW_HOST_DEVICE StepOutcome Finish(Particle& p) {
    const Slope<Real> result = Method.Result(Stages, SignedSize(p));
    Stride stride{Cast<double>(result.Heading), StepsInTime() ? p.Sense * Size : result.TimeRate,
                  StepsInTime() ? Norm(result.Heading) : Size, p.NextStep};
    if constexpr (Scheme::Adaptive) {
      if (Adapts() && Cuts == 0) {
        Vec3d error = Cast<double>(Method.Error(Stages, SignedSize(p)));
        if constexpr (HasChart<Evaluator>) { // whose cells may be a thousand times as wide as high
          error = Rules.ErrorIsInCells ? Vec3d{Field.CellsAlong(Cell, error), 0, 0} : error;
        }
        const double limit = ErrorLimit();
        stride.NextStep = Rules.StepAfter(Size / Unit, Dot(error, error), limit);
        Rejected = Dot(error, error) > Square(limit) && p.NextStep > Rules.LeastStep;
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
    bool endsOnFace = false;
    if (Cuts > 0 || stride.Length > LengthLeft(p) || (Rules.HasFaces && !Contains(end))) {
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
        Size *= isAtWall ? 1.05 * reach : reach;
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
      Cuts = 0;
    }
    if constexpr (FindsWalls<Evaluator>) {
      end = Cell.Last.Position;
    }
    return Arrive(p, stride, end, endsOnFace);
  }

private:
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

  CUDAFLOW_HOST_DEVICE bool Jumps() const { return Evaluator::MayJump && Rules.FieldJumps; }

  CUDAFLOW_HOST_DEVICE void StartAt([[maybe_unused]] const Particle& p) {
    if constexpr (FindsWalls<Evaluator>) {
      Field.StartAt(Cell, p.Cell, p.Position);
    }
  }

  CUDAFLOW_HOST_DEVICE bool Contains([[maybe_unused]] const Vec3d& end) const {
    if constexpr (FindsWalls<Evaluator>) {
      return Cell.Last.Reach() > 1;
    } else {
      return Rules.Faces.Contains(end);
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
  CUDAFLOW_HOST_DEVICE double ErrorLimit() const {
    if (HasChart<Evaluator> && Rules.ErrorIsInCells) {
      return TraceOptions::UsualError;
    }
    const bool isLocal = FindsWalls<Evaluator> && Rules.ErrorIsInCells;
    return isLocal ? TraceOptions::UsualError * Field.CellLength(Cell) / Rules.RootOfDimension
                   : Rules.ErrorLimit;
  }

  /// Returns whether the step is refused: for a shorter one, or because the line has ended.
  CUDAFLOW_HOST_DEVICE bool IsHeldByStagnation(Particle& p, const Vec3<Real>& move,
                                               Stride& stride) {
    if (StepsInTime() && !Jumps()) { // these slow down with the flow
      p.State = p.Position + stride.Move == p.Position ? ParticleState::TooSlow : p.State;
      return p.State == ParticleState::TooSlow;
    }
    const double straight = StepsInTime() ? Size * SpeedSquared : Size;
    stride.TurnsBack = p.Sense * Dot(move, Here.Heading) < stagnation::LeastProgress * straight;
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
    const double oldSpeedSquared = SpeedSquared;
    p.State = Evaluate(Cast<Real>(end), Here, SpeedSquared);
    if (p.State == ParticleState::Moving && IsTooSlow(SpeedSquared) &&
        std::sqrt(oldSpeedSquared) + std::sqrt(SpeedSquared) <= 2 * Rules.TerminalSpeed) {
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

  CUDAFLOW_HOST_DEVICE bool Adapts() const { return Scheme::Adaptive && Rules.ErrorLimit > 0; }
  CUDAFLOW_HOST_DEVICE Real SignedSize(const Particle& p) const {
    return static_cast<Real>(p.Sense * Size);
  }
  CUDAFLOW_HOST_DEVICE double LengthLeft(const Particle& p) const {
    return Rules.MaximumLength - p.Length;
  }

  CUDAFLOW_HOST_DEVICE bool StepsInTime() const { return Rules.Unit == StepUnit::Time; }

  CUDAFLOW_HOST_DEVICE bool IsTooSlow(double speedSquared) const {
    return speedSquared <= Square(Rules.TerminalSpeed);
  }

  /// The order is vtkStreamTracer's.
  CUDAFLOW_HOST_DEVICE ParticleState StateAfterStep(const Particle& p) const {
    if (IsTooSlow(SpeedSquared)) {
      return ParticleState::TooSlow;
    }
    if (p.Length >= Rules.FullLength()) {
      return ParticleState::OutOfLength;
    }
    return p.Steps > Rules.MaximumSteps ? ParticleState::OutOfSteps : ParticleState::Moving;
  }

  /// An evaluator that finds walls is at the start or the end of a step already.
  template <bool IsStage = false>
  CUDAFLOW_HOST_DEVICE ParticleState Evaluate([[maybe_unused]] const Vec3<Real>& position,
                                              Slope<Real>& slope, double& speedSquared) {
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
    const Real square = Dot(velocity, velocity);
    if constexpr (std::is_same_v<Real, float>) {
      if (!(square > 1e-30F && square < 1e30F)) { // a float holds such a speed, but not its square
        const Vec3d wide = Cast<double>(velocity);
        speedSquared = Dot(wide, wide);
        return ToSlope(wide, speedSquared, slope);
      }
    }
    speedSquared = square;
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

  CUDAFLOW_HOST_DEVICE double UnitSize() const {
    if (Rules.Unit == StepUnit::CellLengthAlongFlow) {
      return static_cast<Real>(Rules.RootOfDimension) / Field.CellsAlong(Cell, Here.Heading);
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
  double SpeedSquared = 0;

  // Of the step under way.
  typename Scheme::template Memory<Slope<Real>> Stages{};
  double Unit = 1;
  double Size = 0;
  int Cuts = 0;
  bool Rejected = false;
};

} // namespace cudaflow
