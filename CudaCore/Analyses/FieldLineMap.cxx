#include "Analyses/FieldLineMap.h"

#include "Analyses/FieldLineKernels.h"
#include "Field/ArrayWriter.h"
#include "Particles/Advector.h"

namespace cudaflow {
namespace {

class TangentObserver final : public Observer {
public:
  explicit TangentObserver(const TangentRecorder& recorder) : Recorder(recorder) {}

  int StepsBetweenCompactions(const AdvanceLaunch& /*launch*/) const override { return 128; }
  void Observe(const AdvanceLaunch& launch) override { launch.Run(Recorder); }

private:
  TangentRecorder Recorder;
};

} // namespace

FieldLineMap MapFieldLines(Context& context, TraceJob job) {
  const ProfilerRange range("Map field lines");
  if (job.Data.Explicit || job.Data.Geometry.Dimension() < 3) {
    throw Error("A field line map needs an image or a rectilinear grid in three dimensions, and "
                "the input is ",
                job.Data.Explicit ? "a mesh. Put GPU Resample To Image first."
                                  : "flat. For its foot points, use End Points Only.");
  }
  job.Options.Direction = TraceDirection::Both;
  job.Options.EndOnBoundary = true;
  job.Prepare();
  const Grid& grid = job.Data.Geometry;
  const ArrayView seeds = job.Seeds;
  Bricks field = job.WholeField(context);

  constexpr ArrayType vectors{ScalarType::Float64, 3};
  constexpr std::array names{"ForwardEnd", "BackwardEnd",     "Length",
                             "Topology",   "SquashingFactor", "Twist"};
  ArrayWriters writers(context, {vectors, vectors, {}, {ScalarType::Int32}, {}, {}});
  host_pool::RequireRoom(static_cast<double>(seeds.Tuples * writers.TupleBytes()),
                         Concat("A map of ", FormatCount(seeds.Tuples), " seeds"), "Use fewer.");
  writers.Reserve(seeds.Tuples);
  const auto batch = Clamp<Index>(
      static_cast<Index>(context.Budget.TrailBytes / (sizeof(Particle) + sizeof(TangentMap))) / 2,
      1, context.Budget.ChunkTuples);
  FieldLineMap map;
  for (Index first = 0; first < seeds.Tuples; first += batch) {
    const Index count = Min(batch, seeds.Tuples - first);
    const ProgressRange share(
        context.GetProgress(), static_cast<double>(first) / static_cast<double>(seeds.Tuples),
        static_cast<double>(first + count) / static_cast<double>(seeds.Tuples));
    job.Seeds = seeds.Slice(first, count);
    Advector advector(job.StartLines(context, field, 0, 2 * count));
    const Particle* particles = advector.Particles.All.Data();
    const VelocityGradient flow(field.Visit(context, 0), job.Options.Blend);
    const Buffer<TangentMap> maps(context, 2 * count);
    Launch(context, 2 * count, StartTangentMaps{flow, particles, maps.Data()});
    TangentObserver observer({flow, maps.Data()});
    advector.Advance(context, job.FlowIn(field), observer);
    const std::vector<void*> arrays = writers.BeginChunk(count);
    map.Tally.Merge(
        Launch(context, count,
               JoinHalves{flow, PeriodicBoundaries(grid),
                          grid.System.Kind == Coordinates::Spherical ? 0 : 2, grid.System.Rise < 0,
                          count, particles, maps.Data(), static_cast<Vec3d*>(arrays[0]),
                          static_cast<Vec3d*>(arrays[1]), static_cast<double*>(arrays[2]),
                          static_cast<int*>(arrays[3]), static_cast<double*>(arrays[4]),
                          static_cast<double*>(arrays[5])}));
    writers.EndChunk();
  }
  for (HostArray& array : writers.Finish()) {
    map.Arrays.push_back({names[map.Arrays.size()], std::move(array)});
  }
  return map;
}

} // namespace cudaflow
