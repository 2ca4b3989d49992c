#include "Analyses/Streamlines.h"

#include "Analyses/PointWriter.h"
#include "Analyses/PolylineWriter.h"
#include "Analyses/Polylines.h"
#include "Partition/Bricks.h"
#include "Runtime/SystemLimits.h"

#include <algorithm>
#include <utility>

namespace cudaflow {
namespace {

/// A guess at the steps of one line, before any has been traced.
double GuessSteps(const TraceJob& job) {
  const TraceOptions& options = job.Options;
  const Grid& grid = job.Space.Geometry;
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
int LargestBatch(Context& context, double trailPointsPerLine) {
  const double bytes = sizeof(Particle) + sizeof(TrailPoint) * trailPointsPerLine;
  const double most = Min(1 << 21, std::numeric_limits<int>::max() / context.Ranks().Size());
  return static_cast<int>(Clamp(static_cast<double>(context.TrailBytes) / bytes, 1.0, most));
}

/// The lines that this rank writes.
struct LineShare {
  LineShare(const TraceJob& job, const Communicator& comm)
      : First(FirstOfShare(job.LineCount(), comm.Rank(), comm.Size())),
        Count(FirstOfShare(job.LineCount(), comm.Rank() + 1, comm.Size()) - First) {}

  Index First;
  Index Count;
};

/// In world coordinates, positions round as vtkStreamTracer's do (see StreamlineStepper.h). Far
/// from the world's origin, and in single precision, they need their bits for the offset from the
/// grid.
void ChooseOrigin(Grid& grid, Precision arithmetic) {
  const bool useWorld = arithmetic == Precision::Double && grid.IsUniform() && !grid.IsOriented() &&
                        Norm(grid.Bounds().Low) < 1e5 * grid.SmallestCellSide();
  for (int a = 0; a < 3; ++a) {
    Axis& axis = grid.Axes[a];
    if (useWorld) {
      axis.Start += std::exchange(grid.Origin[a], 0);
    } else if (axis.Type == Axis::Kind::Uniform) {
      grid.Origin = grid.Origin + std::exchange(axis.Start, 0) * Transpose(grid.Direction)[a];
    }
  }
}

Streamlines TraceEndPoints(const TraceJob& job, Course& course) {
  Context& context = course.Desk();
  const auto [firstLine, lines] = LineShare(job, context.Ranks());
  PointWriter points(job, course);
  ArrayWriter reasons(context, ScalarType::Int32, 1);
  ArrayWriter seedIds(context, ScalarType::Int32, 1);
  ArrayWriter steps(context, ScalarType::Int64, 1);
  const std::array cellArrays{&reasons, &seedIds, &steps};
  constexpr double cellBytes = 32;
  host_pool::RequireRoom(static_cast<double>(lines) * (points.BytesPerPoint() + cellBytes),
                         Concat("Listing ", lines, " end points"), "Use fewer seeds.");
  points.Reserve(lines);
  for (ArrayWriter* writer : cellArrays) {
    writer->Reserve(lines);
  }

  Streamlines result;
  const int batchSize = LargestBatch(context, 1);
  for (Index first = 0; context.Ranks().Any(first < lines); first += batchSize) {
    const auto count = static_cast<int>(Clamp<Index>(lines - first, 0, batchSize));
    const TracedBatch batch = course.Trace(firstLine + first, count).value();
    const Buffer<TrailPoint> ends(context, count);
    Launch(
        context, count,
        ListEndPoints{batch.Particles.Data(),
                      job.Wraps() ? PeriodicBoundaries(job.Space.Geometry) : PeriodicBoundaries(),
                      job.Seeds.Tuples, ends.Data(), reasons.BeginChunk(count).As<int>(),
                      seedIds.BeginChunk(count).As<int>(), steps.BeginChunk(count).As<Index>()});
    for (ArrayWriter* writer : cellArrays) {
      writer->EndChunk();
    }
    points.Append(ends.Data(), count, nullptr, 0);
    course.EndSampling();
    result.Tally.Merge(
        Launch(context, count, SummarizeLines{batch.Particles.Data(), job.Seeds.Tuples, nullptr}));
  }
  result.Offsets = CountUp(context, lines + 1);
  result.Connectivity = CountUp(context, lines);
  result.Reasons = reasons.Finish();
  result.SeedIds = seedIds.Finish();
  result.Steps = steps.Finish();
  points.Finish(result);
  return result;
}

/// Traces batch after batch, and writes each out in pieces that download while the next is made.
class LineTracer {
public:
  LineTracer(const TraceJob& job, Course& course)
      : Owner(course.Desk()), Job(job), Flow(course), Share(job, Owner.Ranks()),
        Points(job, course), Polylines(Owner) {}

  Streamlines Run() {
    const Index lines = Share.Count;
    int batchSize = LargestBatch(Owner, GuessSteps(Job) + 64);
    for (Index first = 0; Owner.Ranks().Any(first < lines);) {
      // Equal batches, rather than a last one too small to fill the device.
      const Index batchesLeft = Max<Index>(1, DivideUp<Index>(lines - first, batchSize));
      const auto count = static_cast<int>(DivideUp(lines - first, batchesLeft));
      std::optional<TracedBatch> batch = Flow.Trace(Share.First + first, count);
      if (!batch) {
        batchSize = DivideUp(count, 4);
        continue;
      }
      if (count > 0) {
        const double slotsPerLine =
            static_cast<double>(batch->TrailBytes) / sizeof(TrailPoint) / count;
        batchSize = Min(LargestBatch(Owner, 1.25 * slotsPerLine), 4 * count);
        Write(*batch, first);
      }
      Flow.EndSampling();
      first += count;
    }
    Polylines.Finish(Result);
    Points.Finish(Result);
    return std::move(Result);
  }

private:
  void Write(TracedBatch& batch, Index linesBefore) {
    const ProfilerRange range("Write a batch");
    const Index count = batch.Particles.Size();
    const WholeLines lines(Owner, Job, batch, Result.Tally);
    const std::vector<Index>& starts = lines.Starts;
    MakeRoom(starts.back(), linesBefore + count);

    // Normals take one thread for each line, so a GPU needs more lines at a time for them.
    const Index piece = Owner.ChunkTuples * (Owner.OnGpu() && Job.Options.ComputeVorticity ? 2 : 1);
    for (Index begin = 0; begin < count;) {
      Owner.ReportProgress(static_cast<double>(2 * linesBefore + count + begin) /
                           static_cast<double>(2 * Share.Count));
      const Index end =
          std::lower_bound(starts.begin() + begin + 1, starts.end() - 1, starts[begin] + piece) -
          starts.begin();
      Points.Append(lines.Trail.Data() + starts[begin], starts[end] - starts[begin],
                    lines.ResidentStarts.Data() + begin, end - begin);
      Polylines.Append(lines.Pieces.data() + lines.FirstPieces[begin],
                       lines.FirstPieces[end] - lines.FirstPieces[begin]);
      begin = end;
    }
  }

  /// The output's size is known only at the end. Reserved pages cost nothing until they are
  /// written, so reserve what the lines so far suggest, and grow if that was too little.
  void MakeRoom(Index newPoints, Index linesDone) {
    const double pointBytes = Points.BytesPerPoint() + sizeof(Index);
    const double ahead = static_cast<double>(Share.Count) / static_cast<double>(linesDone);
    PointCount += newPoints;
    const double expected = static_cast<double>(PointCount) * ahead;
    // The next batch needs its workspace too, and many small parts must not add up unseen.
    const double workspace = ahead > 1 ? 256.0 * MiB : 0;
    host_pool::RequireRoom(static_cast<double>(newPoints) * pointBytes + workspace,
                           Concat("The whole output would take about ",
                                  FormatBytes(expected * pointBytes), ". Its next part"),
                           HowToShrinkLines);
    if (PointCount > Capacity) {
      // Under a cap on address space, what is reserved counts as used.
      const double spare =
          ahead > 1 ? 0.8 * (static_cast<double>(AvailableHostBytes()) - workspace) : 0;
      const double wanted =
          Min(static_cast<double>(Capacity) + spare / pointBytes, 1.05 * expected);
      Capacity = Max(PointCount, static_cast<Index>(wanted));
      Points.Reserve(Capacity);
      Polylines.ReservePoints(Capacity);
    }
  }

  Context& Owner;
  const TraceJob& Job;
  Course& Flow;
  LineShare Share;
  PointWriter Points;
  PolylineWriter Polylines;
  Streamlines Result;
  Index PointCount = 0;
  Index Capacity = 0;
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

Streamlines TraceStreamlines(Context& context, TraceJob job) {
  const ProfilerRange range("Trace streamlines");
  job.Options.Validate();
  RequireRoomForSeeds(job.Seeds.Tuples, job.Options, context.Ranks().Size());
  if (job.Velocity.Array.Values.Type != ScalarType::Float32 || !job.IsTrilinear()) {
    job.Options.Arithmetic = Precision::Double;
  }
  ChooseOrigin(job.Space.Geometry, job.Options.Arithmetic);
  const std::unique_ptr<Course> course = NeedsBricks(context, job.Data())
                                             ? CourseThroughBricks(context, job)
                                             : CourseOnOneDevice(context, job);
  Streamlines lines =
      job.Options.EndPointsOnly ? TraceEndPoints(job, *course) : LineTracer(job, *course).Run();
  Communicator& comm = context.Ranks();
  lines.Tally = comm.AllReduce(lines.Tally);
  lines.AllPoints = comm.Sum(lines.Points.Tuples);
  lines.AllCells = comm.Sum(lines.Reasons.Tuples);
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
  const double cost = job.IsTrilinear() ? 1 : 2 * RelativeCost(options.Blend);
  work.CpuThreadSeconds = cost * (steps * 180e-9 + points * passes * 40e-9);
  work.Parallelism = lines / 16;
  // A GPU is slow on any one line, and wins by taking thousands at once.
  work.GpuKernelSeconds = cost * Max(stepsPerLine * 4e-6, steps * 0.3e-9);
  work.BusBytes = BytesToUpload(job.Velocity.Array) + points * (options.ComputeVorticity ? 84 : 20);
  for (const SampleRequest& attribute : job.Attributes) {
    const bool isVelocity = attribute.Source.Array.Values.Data == job.Velocity.Array.Values.Data;
    work.BusBytes += points * attribute.TupleBytes();
    work.BusBytes += isVelocity ? 0 : BytesToUpload(attribute.Source.Array);
  }
  return work;
}

} // namespace cudaflow
