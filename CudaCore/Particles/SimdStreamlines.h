#pragma once

#include "Base/Simd.h"
#include "Field/UniformEvaluator.h"
#include "Particles/StepperLaunch.h"
#include "Runtime/CpuExecutor.h"

namespace cudaflow {

/// Advances some streamlines in a uniform grid on the CPU, one in each SIMD lane. It takes only
/// ordinary steps, to the same bits as StreamlineStepper. It hands that any step that meets a face,
/// missing data, a sharp turn or a limit.
template <class Voxels, class Scheme, class Observer, int Width>
class SimdStreamlines {
public:
  using Simd = cudaflow::Simd<Width>;
  using Scalar =
      AdvanceParticles<StreamlineStepper<UniformEvaluator<Voxels, double>, Scheme>, Observer>;

  /// Of the items from `first` up to `end`.
  SimdStreamlines(const Scalar& job, int first, int end)
      : Job(job), Field(Job.Setup.Field), Method(Job.Setup.Method), Rules(Job.Setup.Rules),
        NextItem(first), EndItem(end) {}

  void Run() {
    ForEachLane([&](Pack& pack, int lane) { TakeNextItem(pack, lane); });
    while (Busy > 0) {
      ForEachPack([&](Pack& pack) { Begin(pack); });
      for (int stage = 1; stage < Method.StageCount(); ++stage) {
        ForEachPack([&](Pack& pack) {
          pack.Target = pack.Position + Method.Offset(pack.Stages, stage, pack.SignedSize).Heading;
        });
        Relocate();
        ForEachPack([&](Pack& pack) {
          Method.template Add<Simd>(pack.Stages, stage, SlopeAtTarget(pack));
        });
      }
      ForEachPack([&](Pack& pack) { Aim(pack); });
      Relocate();
      ForEachPack([&](Pack& pack) { Arrive(pack); });
      ForEachLane([&](Pack& pack, int lane) { Commit(pack, lane); });
      ForEachLane([&](Pack& pack, int lane) { Observe(pack, lane); });
      if (Busy <= (PacksInUse - 1) * Width) {
        DropLastPack();
      }
    }
  }

private:
  /// A stage is a chain of operations that wait for each other. The other packs fill those waits.
  static constexpr int PackCount = 4;
  /// An unusual step is often followed by more.
  static constexpr int ScalarSteps = 4;

  static constexpr int NoItem = -1;

  using Mask = typename Simd::Mask;

  struct Line {
    int Item;
    int StepsLeft;
    Particle P;
    typename Observer::State Seen{};
    Vec3d Before{};
    bool HasMoved = false;
  };

  struct Pack {
    Vec3<Simd> Position;
    Simd Length;
    /// 0 in a lane that has no line, or whose first step only finds the slope at its position.
    Simd NextStep;
    Simd Sense;
    Slope<Simd> Here;
    Vec3<Simd> Corner;
    Corners<Simd, 3> Values;

    // Of the step under way.
    Mask IsOrdinary;
    Simd Unit;
    Simd Size;
    Simd SignedSize;
    typename Scheme::template Memory<Slope<Simd>> Stages;
    Vec3<Simd> Target;
    Vec3<Simd> Weight;
    Simd SpeedSquared;
    Simd Elapsed;
    Simd ErrorSquared;

    Vec<Line, Width> Lines;
  };

  template <class Action>
  void ForEachPack(const Action& action) {
#pragma GCC unroll 1
    for (int i = 0; i < PacksInUse; ++i) {
      action(Packs[i]);
    }
  }

  template <class Action>
  void ForEachLane(const Action& action) {
#pragma GCC unroll 1
    for (int i = 0; i < PacksInUse * Width; ++i) {
      action(Packs[i / Width], i % Width);
    }
  }

  bool StepsInTime() const {
    return Rules.Unit == StepUnit::Time;
  }

  void Begin(Pack& pack) const {
    pack.Unit = Rules.Unit == StepUnit::CellLength ? Field.CellDiagonal : 1;
    if (Rules.Unit == StepUnit::CellLengthAlongFlow) {
      pack.Unit = Rules.Limits.RootOfDimension /
                  Norm(pack.Here.Heading * Cast<Simd>(Field.Space.InverseSpacing));
    }
    pack.Size = pack.NextStep * pack.Unit;
    pack.SignedSize = pack.Sense * pack.Size;
    Method.template Add<Simd>(pack.Stages, 0, pack.Here);
  }

  /// Finds the weights of each lane's Target, and fetches the cells that are new.
  void Relocate() {
    std::array<int, PackCount * Width>
        moved; // listed first, as a branch on each would be mispredicted
    int count = 0;
    int number = 0;
    ForEachPack([&](Pack& pack) {
      const Vec3<Simd> weight =
          (pack.Target - Cast<Simd>(Field.Space.Start)) * Cast<Simd>(Field.Space.InverseSpacing) -
          pack.Corner;
      const auto isWithin = [&](int a) { return (0 <= weight[a]) & (weight[a] < 1); };
      const Mask hasLeft = pack.IsOrdinary & ~(isWithin(0) & isWithin(1) & isWithin(2));
      pack.Weight = weight;
      CUDAFLOW_UNROLL
      for (int lane = 0; lane < Width; ++lane) {
        moved[count] = number++;
        count += static_cast<int>(hasLeft[lane] & 1);
      }
    });
    for (int i = 0; i < count; ++i) {
      Fetch(Packs[moved[i] / Width], moved[i] % Width);
    }
  }

  void Fetch(Pack& pack, int lane) const {
    auto place = Field.Space.Locate(Field.Space.ToIndex(LaneOf(pack.Target, lane)));
    if (place.ExcessSquared != 0 || !Field.Space.Holds(place)) {
      pack.IsOrdinary[lane] = 0;
      return;
    }
    const auto fetched = Corners<double, 3>::Fetch(Field.Vectors, place.Lo, place.Hi);
    CUDAFLOW_UNROLL
    for (int corner = 0; corner < 8; ++corner) {
      SetLane(pack.Values.Values[corner], lane, fetched.Values[corner]);
    }
    SetLane(pack.Corner, lane, place.Corner);
    SetLane(pack.Weight, lane, place.Weight);
    const Vec3d ahead = pack.Sense.Lanes[lane] * LaneOf(pack.Here.Heading, lane);
    const Vec3i way = MakeVec<3>([&](int a) { return ahead[a] < 0 ? -1 : 1; });
    Field.Vectors.Prefetch(place.Lo + way * Vec3i{1, 1, 0});
    Field.Vectors.Prefetch(place.Lo + way * Vec3i{1, 0, 1});
  }

  Slope<Simd> SlopeAtTarget(Pack& pack) const {
    Vec3<Simd> velocity = pack.Values.WeightedSum(pack.Weight);
    if (Field.HasFlatAxis) {
      velocity = velocity * MakeVec<3>([&](int a) {
                   return Simd(Field.Space.InverseSpacing[a] != 0 ? 1 : 0);
                 });
    }
    pack.SpeedSquared = Dot(velocity, velocity);
    pack.IsOrdinary &= (0 < pack.SpeedSquared) & (pack.SpeedSquared < Infinity);
    if (StepsInTime()) {
      return {velocity, 1};
    }
    const Simd speed = Sqrt(pack.SpeedSquared);
    const Simd timeRate = 1 / speed;
    return {Divide(velocity, speed, timeRate), timeRate};
  }

  /// Makes the step's end the Target.
  void Aim(Pack& pack) const {
    const Slope<Simd> result = Method.Result(pack.Stages, pack.SignedSize);
    const Simd length = StepsInTime() ? Norm(result.Heading) : pack.Size;
    pack.Target = pack.Position + result.Heading;
    pack.Elapsed = StepsInTime() ? pack.SignedSize : result.TimeRate;
    pack.IsOrdinary &= length < Rules.MaximumLength - pack.Length;
    if (!StepsInTime()) {
      pack.IsOrdinary &= stagnation::LeastProgress * pack.Size <=
                         pack.Sense * Dot(result.Heading, pack.Here.Heading);
    }
    pack.Length = pack.Length + length;
    if constexpr (Scheme::Adaptive) {
      const Vec3<Simd> error = Method.Error(pack.Stages, pack.SignedSize);
      pack.ErrorSquared = Dot(error, error);
    }
  }

  void Arrive(Pack& pack) const {
    pack.Position = pack.Target;
    pack.Here = SlopeAtTarget(pack);
    pack.IsOrdinary &=
        (Square(Rules.Limits.TerminalSpeed) < pack.SpeedSquared) & (pack.Length < Rules.FullLength);
  }

  /// Gives the lane's step to its particle, or else goes back to the particle.
  void Commit(Pack& pack, int lane) {
    Line& line = pack.Lines[lane];
    if (line.Item == NoItem) {
      return;
    }
    Particle& p = line.P;
    const Vec3d end = LaneOf(pack.Position, lane);
    const bool isFirst = pack.NextStep.Lanes[lane] == 0;
    if (pack.IsOrdinary[lane] == 0 || p.Steps >= Rules.MaximumSteps || p.Reversals != 0 ||
        p.NextStep == 0 || (end == p.Position) != isFirst ||
        (Rules.HasFaces && !Rules.Faces.Contains(end))) {
      TakeScalarSteps(line);
      return Restart(pack, lane);
    }
    if (!isFirst) {
      --line.StepsLeft;
      if (Scheme::Adaptive && Rules.Limits.Error > 0) {
        const double square = pack.ErrorSquared.Lanes[lane];
        const bool isRejected =
            square > Square(Rules.Limits.Error) && p.NextStep > Rules.Limits.Least;
        p.NextStep = Rules.Limits.StepAfter(pack.Size.Lanes[lane] / pack.Unit.Lanes[lane], square,
                                            Rules.Limits.Error);
        if (isRejected) {
          return Restart(pack, lane);
        }
      }
      line.Before = p.Position;
      CUDAFLOW_UNROLL
      for (int a = 0; a < 3; ++a) {
        p.Position[a] = pack.Position[a].Lanes[lane];
      }
      p.Time += pack.Elapsed.Lanes[lane];
      p.Length = pack.Length.Lanes[lane];
      ++p.Steps;
      line.HasMoved = true;
    }
    pack.NextStep.Lanes[lane] = p.NextStep;
  }

  /// Apart from Commit, as the CPU would stall on loading whole what has just been stored in parts.
  void Observe(Pack& pack, int lane) {
    Line& line = pack.Lines[lane];
    if (std::exchange(line.HasMoved, false)) {
      Job.Watcher.OnStep(line.Seen, line.Item, line.Before, line.P);
      CanGoOn(line) ? void() : Restart(pack, lane);
    }
  }

  static bool CanGoOn(const Line& line) {
    return line.StepsLeft > 0 && line.P.State == ParticleState::Moving;
  }

  Particle& Stored(const Line& line) const {
    return Job.Particles[Job.Active[line.Item]];
  }

  CUDAFLOW_NO_INLINE void TakeScalarSteps(Line& line) const {
    Stored(line) = line.P;
    const auto steps = [&](Index /*only*/) {
      line.StepsLeft -= Job.Continue(line.Item, line.Seen, Min(ScalarSteps, line.StepsLeft));
    };
    CpuExecutor::RunPart(1, steps, 0, 1);
    line.P = Stored(line);
  }

  /// Puts the lane at its particle, or at the next one if that has finished.
  CUDAFLOW_NO_INLINE void Restart(Pack& pack, int lane) {
    Line& line = pack.Lines[lane];
    if (!CanGoOn(line)) {
      Stored(line) = line.P;
      Job.End(line.Item, line.Seen);
      --Busy;
      return TakeNextItem(pack, lane);
    }
    SetLane(pack.Position, lane, line.P.Position);
    SetLane(pack.Here.Heading, lane, {1, 1, 1});
    pack.Corner[0].Lanes[lane] = NaN;
    pack.Length.Lanes[lane] = line.P.Length;
    pack.NextStep.Lanes[lane] = 0;
    pack.Sense.Lanes[lane] = line.P.Sense;
    pack.IsOrdinary[lane] = -1;
  }

  void TakeNextItem(Pack& pack, int lane) {
    pack.IsOrdinary[lane] = 0;
    pack.Lines[lane].Item = NoItem;
    if (NextItem < EndItem) {
      pack.Lines[lane] = {NextItem, Job.Steps, Job.Particles[Job.Active[NextItem]]};
      ++NextItem;
      ++Busy;
      Restart(pack, lane);
    }
  }

  /// Moves its lines into idle lanes, so that the longest lines do not keep every pack at work.
  CUDAFLOW_NO_INLINE void DropLastPack() {
    Pack& last = Packs[--PacksInUse];
    for (int from = 0; from < Width; ++from) {
      ForEachLane([&](Pack& pack, int lane) {
        if (last.Lines[from].Item != NoItem && pack.Lines[lane].Item == NoItem) {
          std::swap(last.Lines[from], pack.Lines[lane]);
          Restart(pack, lane);
        }
      });
    }
  }

  const Scalar Job;
  const UniformEvaluator<Voxels, double>& Field;
  const Scheme& Method;
  const StreamlineRules& Rules;
  int NextItem;
  int EndItem;
  int PacksInUse = Min(PackCount, DivideUp(EndItem - NextItem, Width));
  int Busy = 0;
  std::array<Pack, PackCount> Packs{};
};

inline bool CpuHasAvx512() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#else
  return false;
#endif
}

/// An executor for StepperLaunch, which gives each thread some lines to advance in SIMD lanes.
struct SimdExecutor {
  template <class Voxels, class Scheme, class Observer>
  void
  operator()(Index count,
             const AdvanceParticles<StreamlineStepper<UniformEvaluator<Voxels, double>, Scheme>,
                                    Observer>& job) const {
    const Index linesPerThread = count / CpuThreads();
    const bool isWide = linesPerThread >= 64 && CpuHasAvx512();
    // Lanes idle as a task runs out of lines, and threads as the tasks run out.
    const Index share = isWide ? 32 * Clamp<Index>(linesPerThread / 256, 1, 8)
                               : 4 * Clamp<Index>(linesPerThread / 32, 1, 32);
    // A few short lines end before another thread could wake.
    const Index linesPerTask = IsFirstLaunch && count <= 16 ? 16 : share;
    RunTasks(Owner, DivideUp(count, linesPerTask), [&](Index task) {
      const auto first = static_cast<int>(task * linesPerTask);
      const auto end = static_cast<int>(Min(count, first + linesPerTask));
      const auto narrow = [&job, first, end](Index /*only*/) {
        SimdStreamlines<Voxels, Scheme, Observer, 4>(job, first, end).Run();
      };
      isWide ? RunWithAvx512<SimdStreamlines<Voxels, Scheme, Observer, 8>>(job, first, end)
             : CpuExecutor::RunPart(0, narrow, 0, 1);
    });
  }

  template <class Lanes>
#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__)
  [[gnu::target("avx2,fma,avx512f,avx512dq,avx512vl,prefer-vector-width=512"), gnu::flatten]]
#endif
  static void
  RunWithAvx512(const typename Lanes::Scalar& job, int first, int end) {
    Lanes(job, first, end).Run();
  }

  Context& Owner;
  bool IsFirstLaunch;
};

/// Launches streamlines in the quickest way that the executor has for the evaluator.
template <class Executor, class KernelObserver, int Lanes, class Evaluator>
void LaunchStreamlines(const StepperLaunch<Executor, KernelObserver, Lanes>& launch,
                       const Evaluator& field) {
  launch.Streamlines(field);
}

template <class KernelObserver, int Lanes, class Voxels>
void LaunchStreamlines(const StepperLaunch<CpuExecutor, KernelObserver, Lanes>& launch,
                       const UniformEvaluator<Voxels, double>& field) {
  StepperLaunch<SimdExecutor, KernelObserver, 1>{
      launch.Job, {launch.Job.Runner, launch.Job.StepsTaken == 0}, launch.Watcher}
      .Streamlines(field);
}

} // namespace cudaflow
