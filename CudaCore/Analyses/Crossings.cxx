#include "Analyses/Crossings.h"

#include "Analyses/CrossingKernels.h"
#include "Particles/Advector.h"
#include "Runtime/Algorithms.h"

namespace cudaflow {
namespace {

class CrossingObserver final : public Observer {
public:
  explicit CrossingObserver(const CrossingRecorder& recorder) : Recorder{{}, recorder} {}

  /// The lines go round and round, so sorting them gains little.
  int StepsBetweenCompactions(const AdvanceLaunch& /*launch*/) const override { return 1024; }
  void Observe(const AdvanceLaunch& launch) override { launch.Run(Recorder); }

private:
  AnyRecorder Recorder;
};

Buffer<Vec3d> Refine(Context& context, Bricks& field, TraceJob job,
                     const CrossingRecorder& recorder, const Buffer<Index>& starts, Index total) {
  const ProgressRange silent(context.GetProgress(), 1, 1);
  job.Options.Method = job.Options.Method == Integrator::RungeKutta2 ? Integrator::RungeKutta2
                                                                     : Integrator::RungeKutta4;
  job.Options.Unit = StepUnit::Length;
  job.Options.MaximumSteps = 0; // which allows one
  Buffer<Vec3d> found(context, total);
  ParticleSet particles(context, total);
  for (int round = 0;; ++round) {
    Launch(context, {recorder.MostCrossings, static_cast<int>(starts.Size()) - 1, 1},
           RefineCrossings{round, recorder.Plane, Metric(job.Data.Geometry), recorder.MostCrossings,
                           starts.Data(), recorder.Steps, particles.All.Data(),
                           particles.Active.Data(), found.Data()});
    if (round == 2) {
      return found;
    }
    particles.Count = particles.ActiveCount = static_cast<int>(total);
    Advector advector(std::move(particles));
    EndPointObserver endPoints;
    advector.Advance(context, job.FlowIn(field), endPoints);
    particles = std::move(advector.Particles);
  }
}

} // namespace

Crossings FindCrossings(Context& context, Bricks& field, TraceJob job, CrossingRecorder rules,
                        int sense) {
  const ArrayView seeds = job.Seeds;
  constexpr double bytesPerCrossing = sizeof(CrossingStep) + sizeof(Particle) + 2 * sizeof(Vec3d);
  const auto batch = static_cast<Index>(Clamp(static_cast<double>(context.Budget.TrailBytes) /
                                                  (bytesPerCrossing * rules.MostCrossings),
                                              1.0, 1e6));
  Crossings all{
      Buffer<Vec3d>::PinnedFor(context.GetGpu(), seeds.Tuples * rules.MostCrossings), {0}, {}};
  for (Index first = 0; first < seeds.Tuples; first += batch) {
    const Index count = Min(batch, seeds.Tuples - first);
    const ProgressRange share(
        context.GetProgress(), static_cast<double>(first) / static_cast<double>(seeds.Tuples),
        static_cast<double>(first + count) / static_cast<double>(seeds.Tuples));
    job.Seeds = seeds.Slice(first, count);
    const Buffer<CrossingCount> counts(context, std::vector(count, CrossingCount{0, 0, sense}));
    const Buffer<CrossingStep> steps(context, count * rules.MostCrossings);
    rules.Counts = counts.Data();
    rules.Steps = steps.Data();
    Advector advector(job.StartLines(context, field, 0, count));
    CrossingObserver observer(rules);
    advector.Advance(context, job.FlowIn(field), observer);

    const Buffer<Index> starts(context, count + 1);
    all.Tally.Merge(
        Launch(context, count,
               CountCrossings{advector.Particles.All.Data(), counts.Data(), starts.Data()}));
    const Index total = ExclusiveScan(context, starts);
    const Index before = all.Starts.back();
    if (total > 0) {
      CopyToHost(context, all.Points.Data() + before,
                 Refine(context, field, job, rules, starts, total).Data(), total * sizeof(Vec3d));
    }
    all.Starts.pop_back();
    for (const Index start : starts.ToHost(context)) {
      all.Starts.push_back(before + start);
    }
  }
  return all;
}

} // namespace cudaflow
