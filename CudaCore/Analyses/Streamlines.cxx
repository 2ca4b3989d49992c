#include "Analyses/Streamlines.h"

#include "Analyses/PagedLines.h"
#include "Analyses/StreamlineArrays.h"
#include "Analyses/StreamlineKernels.h"
#include "Particles/Advector.h"
#include "Runtime/OperatingSystem.h"
#include "Runtime/Placement.h"
#include "Sampling/DistributedProbe.h"

namespace cudaflow {
namespace {

/// A guess at the steps of one line, before any has been traced.
double GuessSteps(const TraceJob& job) {
  const TraceOptions& options = job.Options;
  const Grid& grid = job.Data.Geometry;
  const double most = static_cast<double>(options.MaximumSteps) + 1;
  if (options.Unit == StepUnit::Time) {
    return Min(most, 1e4);
  }
  const double step =
      options.InitialStep * (options.Unit == StepUnit::Length ? 1 : grid.CellDiagonal());
  const double length =
      Min(options.MaximumLength, grid.HasPeriodicAxis() ? Infinity : 2 * grid.Diagonal());
  return Clamp(length / step, 1.0, most);
}

/// The most particles that are worth having at once.
int LargestBatch(const Context& context, double trailPointsPerLine) {
  const double bytes = sizeof(Particle) + sizeof(TrailPoint) * trailPointsPerLine;
  const double most = Min(1 << 21, std::numeric_limits<int>::max() / context.Ranks().Size());
  return static_cast<int>(Clamp(static_cast<double>(context.Budget.TrailBytes) / bytes, 1.0, most));
}

/// Traces this rank's lines in batches, and writes each batch out.
class StreamTracer {
public:
  StreamTracer(Context& context, const TraceJob& job)
      : Device(context), Job(job), Options(job.Options), Field(context, job.Data, 1),
        Home(Field.Home(context)),
        Share(job.LineCount(), context.Ranks()), Rounding{job.Data.Geometry.Origin,
                                                          !Options.NeedsDoublePoints(
                                                              Field.MeshAtHome())},
        Probe(Home, Field.AtHome(), StreamlineSampleTypes(job),
              [this](const auto&... question) { SampleStreamlines(Home, Job, question...); }),
        Writer(Home, job.Data.Geometry, Rounding, Options.EndPointsOnly,
               SampledTypes(job.Data.Fields, job.Attributes), VorticityArraysOf(Options),
               [this](const LineChunk& chunk) { FillArrays(chunk); }) {
    if (!Field.IsWhole() && Device.OnGpu()) { // each batch goes through all bricks several times
      Home.Budget.TrailBytes = Min(4 * GiB, AvailableHostBytes() / 16 / GetPlacement().RanksOnNode);
    }
  }

  Lines TraceLines() {
    // Points on seams are known only once a line is whole.
    const bool isPaged = !Field.IsWhole() && Home.Ranks().IsSerial() && WrapsInto() == nullptr;
    Lines lines = isPaged ? TracePagedLines(Device, Job, Field, Rounding) : TraceInBatches();
    if (Options.ComputeVorticity && lines.AllPoints <= 1) { // as vtkStreamTracer
      lines.PointArrays.pop_back();
    }
    return lines;
  }

  Lines TraceEndPoints() {
    ArrayWriters cells(Home, {{ScalarType::Int32},
                              {ScalarType::Int32},
                              {ScalarType::Int64},
                              {ScalarType::Float64, 3},
                              {ScalarType::Float64},
                              {ScalarType::Int32, 3}});
    host_pool::RequireRoom(static_cast<double>(Share.Count) * (Writer.BytesPerPoint() + 68),
                           Concat("Listing ", Share.Count, " end points"), "Use fewer seeds.");
    Writer.Reserve(Share.Count);
    cells.Reserve(Share.Count);
    const int batchSize = LargestBatch(Home, 1);
    for (Index first = 0; Home.Ranks().Any(first < Share.Count); first += batchSize) {
      const Index count = Clamp<Index>(Share.Count - first, 0, batchSize);
      const ProgressRange batch = RangeOf(first, count);
      Advector advector(Seed(first, count));
      const Buffer<Particle> starts = advector.Particles.All.Copy(Home, count);
      EndPointObserver observer;
      advector.Advance(Device, FlowOfField(), observer);
      const Buffer<TrailPoint> ends(Home, count);
      const std::vector<void*> arrays = cells.BeginChunk(count);
      const ParticleTally tally =
          Launch(Home, count,
                 ListEndPoints{starts.Data(), advector.Particles.All.Data(),
                               Metric(Job.Data.Geometry), PeriodicBoundaries(Job.Data.Geometry),
                               WrapsInto() != nullptr, Job.Seeds.Tuples, ends.Data(),
                               static_cast<int*>(arrays[0]), static_cast<int*>(arrays[1]),
                               static_cast<Index*>(arrays[2]), static_cast<Vec3d*>(arrays[3]),
                               static_cast<double*>(arrays[4]), static_cast<Vec3i*>(arrays[5])});
      cells.EndChunk();
      Writer.AppendVertices(ends.Data(), count, tally);
      Probe.Finish();
    }
    Lines lines = Writer.Finish();
    std::vector<HostArray> arrays = cells.Finish();
    lines.CellArrays[0].Array = std::move(arrays[0]);
    lines.CellArrays[1].Array = std::move(arrays[1]);
    lines.CellArrays.push_back({"NumberOfSteps", std::move(arrays[2])});
    lines.CellArrays.push_back({"SeedPosition", std::move(arrays[3])});
    lines.CellArrays.push_back({"Length", std::move(arrays[4])});
    lines.CellArrays.push_back({"PeriodicWraps", std::move(arrays[5])});
    return lines;
  }

private:
  Lines TraceInBatches() {
    int batchSize = LargestBatch(Home, GuessSteps(Job) + 64);
    for (Index first = 0; Home.Ranks().Any(first < Share.Count);) {
      // Equal batches, rather than a last one too small to fill the device.
      const Index batchesLeft = Max<Index>(1, DivideUp<Index>(Share.Count - first, batchSize));
      const auto count = static_cast<int>(DivideUp(Share.Count - first, batchesLeft));
      const ProgressRange batch = RangeOf(first, count);
      Trail trail({Rounding, false,
                   count > 1 ? static_cast<double>(Home.Budget.TrailBytes) : Infinity,
                   HowToShrinkLines, Job.Data.Explicit != nullptr});
      Advector advector(Seed(first, count));
      trail.RecordPositions(Home, advector.Particles);
      try {
        const ProgressRange tracing(Home.GetProgress(), 0, 0.5);
        advector.Advance(Device, FlowOfField(), trail);
      } catch (const Trail::Overflow&) {
        batchSize = DivideUp(count, 4);
        continue;
      }
      if (count > 0) {
        const ProgressRange writing(Home.GetProgress(), 0.5, 1);
        batchSize =
            Min(LargestBatch(Home, 1.25 * trail.Bytes / sizeof(TrailPoint) / count), 4 * count);
        const Polylines lines(
            Home, trail, advector.Particles,
            {LineKind::Streamlines, {count, 1}, Job.Seeds.Tuples, Rounding, WrapsInto()});
        MakeRoom(lines.Points.Size(), first + count);
        // Normals take one thread for each line, so a GPU needs more lines at a time for them.
        Writer.Append(lines,
                      Home.Budget.ChunkTuples * (Home.OnGpu() && Options.ComputeVorticity ? 2 : 1));
      }
      Probe.Finish();
      first += count;
    }
    return Writer.Finish();
  }

  Flow FlowOfField() { return Job.FlowIn(Field); }

  const Grid* WrapsInto() const {
    return cudaflow::WrapsInto(Job.Data.Geometry, Options.WrapPeriodicLines);
  }

  ProgressRange RangeOf(Index first, Index count) const {
    const auto lines = static_cast<double>(Max<Index>(1, Share.Count));
    return {Home.GetProgress(), static_cast<double>(first) / lines,
            static_cast<double>(first + count) / lines};
  }

  ParticleSet Seed(Index first, Index count) {
    return Job.StartLines(Home, Field, Share.First + first, count);
  }

  void FillArrays(const LineChunk& chunk) {
    void* const* own = chunk.Arrays + Job.Attributes.size();
    std::vector<void*> probed(chunk.Arrays, own);
    const Buffer<Vec3d> velocities(Home, Options.ComputeVorticity ? chunk.PointCount : 0);
    if (Options.ComputeVorticity) {
      probed.insert(probed.end(), {velocities.Data(), own[0], own[Options.EndPointsOnly ? 1 : 2]});
    }
    Probe.Ask(PositionsOf(chunk.Trail, chunk.Cells), chunk.PointCount, probed);
    if (Options.ComputeVorticity && !Options.EndPointsOnly) {
      WriteNormals(Home, chunk, WrapsInto() != nullptr, velocities.Data(), own);
    }
  }

  /// The output's size is known only at the end. Reserved pages cost nothing until they are
  /// written, so reserve what the lines so far suggest, and grow if that was too little.
  void MakeRoom(Index newPoints, Index linesDone) {
    const double pointBytes = Writer.BytesPerPoint();
    const double ahead = static_cast<double>(Share.Count) / static_cast<double>(linesDone);
    PointCount += newPoints;
    const double expected = static_cast<double>(PointCount) * ahead;
    // The next batch needs its workspace too, and many small parts must not add up unseen.
    const double workspace = ahead > 1 ? 256.0 * MiB : 0;
    const auto purpose = [&] {
      return Concat("The whole output would take about ", FormatBytes(expected * pointBytes),
                    ". Its next part");
    };
    host_pool::RequireRoom(static_cast<double>(newPoints) * pointBytes + workspace, purpose,
                           HowToShrinkLines);
    if (PointCount > Reserved) {
      // Under a cap on address space, what is reserved counts as used.
      const double spare =
          ahead > 1 ? 0.8 * (static_cast<double>(AvailableHostBytes()) - workspace) : 0;
      const double wanted =
          Min(static_cast<double>(Reserved) + spare / pointBytes, 1.05 * expected);
      Reserved = Max(PointCount, static_cast<Index>(wanted));
      Writer.Reserve(Reserved);
    }
  }

  Context& Device;
  const TraceJob& Job;
  const TraceOptions& Options;
  Bricks Field;
  Context Home;
  RankShare Share;
  PointRounding Rounding;
  DistributedProbe Probe;
  LineWriter Writer;
  Index PointCount = 0;
  Index Reserved = 0;
};

} // namespace

void RequireRoomForSeeds(Index seeds, const TraceOptions& options, int ranks) {
  if (seeds > std::numeric_limits<int>::max()) {
    throw Error("There are ", FormatCount(seeds), " seeds, but SeedIds can number only ",
                FormatCount(std::numeric_limits<int>::max()), ". Use fewer seeds.");
  }
  const double bytesPerPoint = options.ComputeVorticity ? 96 : 32;
  const double leastBytesPerLine = 32 + bytesPerPoint * (options.EndPointsOnly ? 1 : 2);
  const Index lines = seeds * (options.Direction == TraceDirection::Both ? 2 : 1);
  host_pool::RequireRoom(static_cast<double>(lines) * leastBytesPerLine / ranks,
                         Concat("Even starting ", FormatCount(lines), " lines"),
                         "Use fewer seeds.");
}

Lines TraceStreamlines(Context& context, TraceJob job) {
  const ProfilerRange range("Trace streamlines");
  job.Prepare();
  RequireRoomForSeeds(job.Seeds.Tuples, job.Options, context.Ranks().Size());
  StreamTracer tracer(context, job);
  Lines lines = job.Options.EndPointsOnly ? tracer.TraceEndPoints() : tracer.TraceLines();
  if (lines.AllCells == 0) { // as vtkStreamTracer
    lines.CellArrays.clear();
  }
  return lines;
}

CostEstimate EstimateCost(const TraceJob& job) {
  const TraceOptions& options = job.Options;
  const auto lines = static_cast<double>(job.LineCount());
  const double stepsPerLine =
      GuessSteps(job) * (options.Method == Integrator::RungeKutta45 ? 2 : 1);
  const double steps = lines * stepsPerLine / 2; // most lines end early
  const double points = options.EndPointsOnly ? lines : steps;
  const auto passes =
      static_cast<double>(job.Attributes.size() + (options.ComputeVorticity ? 4 : 0));

  CostEstimate work;
  const double cost = (job.Data.Explicit     ? 2 * job.Data.Explicit->RelativeCost
                       : job.IsMultilinear() ? 1
                                             : 2 * RelativeCost(options.Blend)) *
                      (job.Data.Geometry.System.IsPlain() ? 1 : 3);
  work.CpuThreadSeconds =
      cost * (job.Data.Explicit ? 1.5 : 1) * (steps * 90e-9 + points * passes * 30e-9);
  work.Parallelism = lines / 16;
  // A GPU is slow on any one line, and wins by taking thousands at once.
  work.GpuKernelSeconds = cost * Max(stepsPerLine * 4e-6, steps * 0.3e-9);
  work.DoubleShare = DoubleShareOf(options.Arithmetic);
  work.BusBytes = job.Data.BytesToUpload() + points * (options.ComputeVorticity ? 84 : 20);
  for (const ArrayType& attribute : SampledTypes(job.Data.Fields, job.Attributes)) {
    work.BusBytes += points * static_cast<double>(attribute.TupleBytes());
  }
  if (NeedsPaging(job.Data, 1)) {
    // Bricks go up several times, and the host makes the arrays.
    work.GpuKernelSeconds += 0.04 + points * passes * 40e-9 / CpuThreads();
    work.BusBytes += 2 * job.Data.BytesToUpload();
  }
  return job.Data.WithCostOfMesh(work);
}

} // namespace cudaflow
