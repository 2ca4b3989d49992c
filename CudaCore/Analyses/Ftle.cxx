#include "Analyses/Ftle.h"

#include "Analyses/FtleKernels.h"
#include "Field/ArrayWriter.h"

namespace cudaflow {
namespace {

Vec3i MarginOf(const FtleJob& job) {
  return MakeVec<3>([&](int a) { return job.Deforms[a] ? 1 : 0; });
}

double CountParticles(const FtleJob& job) {
  const Vec3d size = Cast<double>(job.Samples.Size) + 2.0 * Cast<double>(MarginOf(job));
  return FitsWithin({1, 1, 1}, job.Samples.Size) ? size[0] * size[1] * size[2] : 0;
}

} // namespace

Grid FtleImage(const Grid& input, const SamplingRegion& region) {
  input.Validate();
  if (region.Bounds && input.IsOriented() && input.Dimension() < 3) {
    throw Error("The input is flat and rotated, so a box along the world's axes misses it. Turn on "
                "Use Input Bounds.");
  }
  Grid image;
  Vec3d corner{};
  double finest = input.Dimension() > 0 ? input.SmallestCellSide() : 1;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = input.Axes[a];
    const bool own = !region.Bounds || axis.IsFlat();
    const double shift = region.Bounds ? input.Origin[a] : 0;
    double low = own ? shift + axis.Low() : region.Bounds->Low[a];
    double high = own ? shift + axis.High() : region.Bounds->High[a];
    const int points = axis.Points == 1 ? 1 : region.Dimensions[a];
    RequireSamplingDimension(region.Dimensions[a]);
    RequireSamplingBounds(a, low, high);
    if (high == low && points > 1 && !axis.IsFlat()) {
      throw Error("Sampling Bounds have no depth along ", "XYZ"[a],
                  ". For a slice, set Sampling Dimensions to 1 there.");
    }
    if (own && a == input.System.PolarAxis()) { // a pole has no neighbours along the azimuth
      const double half = (high - low) / points / 2;
      low += input.System.CrossesLowPole ? half : 0;
      high -= input.System.CrossesHighPole ? half : 0;
    }
    corner[a] = points > 1 ? low : (low + high) / 2;
    image.Axes[a] = Axis::Uniform(points, points > 1 ? (high - low) / (points - 1) : 0);
    finest = image.Axes[a].Spacing > 0 ? Min(finest, image.Axes[a].Spacing) : finest;
  }
  for (Axis& axis : image.Axes) {
    axis.Spacing = axis.Spacing > 0 ? axis.Spacing : finest;
  }
  image.Direction = region.Bounds ? Identity : input.Direction;
  image.Origin = region.Bounds ? corner : input.Origin + Apply(input.Direction, corner);
  return image;
}

Ftle ComputeFtle(Context& context, const FtleJob& job) {
  const ProfilerRange range("FTLE");
  Schedule times = job.Times;
  job.Series.RequireRange(times.Start, times.End,
                          "Change Integration Time, or the animation's time.");
  if (times.Start == times.End) {
    throw Error("Integration Time must not be 0. A negative one goes backward.");
  }
  times.Releases = {times.Start};
  ParticleTracer::RequireRoom(CountParticles(job));
  const Vec3i margin = MarginOf(job);
  const Lattice padded{job.Samples.Size + 2 * margin,
                       job.Samples.Origin - Apply(job.Samples.Steps, Cast<double>(margin)),
                       job.Samples.Steps, job.Samples.First};
  // The margin may lie just outside the mesh, and must stay there.
  const ReleaseSeeds seeds{padded, 0, static_cast<Index>(CountParticles(job)), false};
  ParticleTracer tracer(context, job.Series, times, seeds);
  {
    const ProgressRange tracing(context.GetProgress(), 0, 0.9);
    EndPointObserver endPoints;
    tracer.GoTo(context, job.Series, times.End, seeds, endPoints);
  }

  const Bricks& slice = tracer.FlowUntil(context, job.Series, times.End).Earlier;
  Context home = slice.Home(context);
  const Grid& grid = slice.Data().Geometry;
  const Vec3d spacing = MakeVec<3>([&](int a) { return padded.Steps[a][a]; });
  const Vec3d corner = padded.Origin - grid.Origin + spacing * Cast<double>(padded.First);
  const Index total = Volume(job.Samples.Size);
  ArrayWriters writers(home,
                       {{}, {ScalarType::Float64, 3}, {ScalarType::Int8}, {ScalarType::Int8}});
  writers.Reserve(total);
  Index valid = 0;
  for (Index first = 0; first < total; first += home.Budget.ChunkTuples) {
    home.GetProgress().Report(0.9 + 0.1 * static_cast<double>(first) / static_cast<double>(total));
    const Index count = Min(home.Budget.ChunkTuples, total - first);
    const std::vector<void*> arrays = writers.BeginChunk(count);
    valid += Launch(home, count,
                    MeasureStretch{
                        tracer.Particles().All.Data(), job.Samples.Size, margin, padded.Size,
                        grid.System.IsCurved() ? Identity : Inverse(padded.Steps), corner, spacing,
                        Metric(grid), std::abs(times.End - times.Start), first,
                        static_cast<double*>(arrays[0]), static_cast<Vec3d*>(arrays[1]),
                        static_cast<std::int8_t*>(arrays[2]), static_cast<std::int8_t*>(arrays[3])})
                 .Value;
    writers.EndChunk();
  }
  std::vector<HostArray> arrays = writers.Finish();
  return {std::move(arrays[0]), std::move(arrays[1]), std::move(arrays[2]), std::move(arrays[3]),
          valid};
}

CostEstimate EstimateCost(const FtleJob& job) {
  return EstimateCost(job.Series, job.Times, CountParticles(job));
}

} // namespace cudaflow
