#include "Analyses/PathAssembly.h"

#include "Analyses/AssemblyKernels.h"
#include "Analyses/OutputKernels.h"
#include "Field/Ranges.h"

#include <utility>

namespace cudaflow {
namespace {

/// With room for `spare` more values.
template <class T>
HostArray Download(Context& context, const Buffer<T>& buffer, Index spare = 0) {
  HostArray array = AllocateHostArray<T>(buffer.Size() + spare);
  CopyToHost(context, array.Memory.get(), buffer.Data(), buffer.Size() * sizeof(T));
  return array;
}

Buffer<PathSource> WriteCells(Context& context, const PathWalk& walk, Paths& paths) {
  const Buffer<PathPlace> counts(context, walk.SeedCount);
  Launch(context, walk.SeedCount, CountPaths{walk, counts.Data()});
  std::vector<PathPlace> places = counts.ToHost(context);
  PathPlace total{};
  for (PathPlace& place : places) {
    place = std::exchange(total, {total.Point + place.Point, total.Cell + place.Cell});
  }
  const Buffer<PathPlace> starts(context, places);
  Buffer<PathSource> sources(context, total.Point);
  const Buffer<Index> cellStarts(context, total.Cell);
  const Buffer<int> seedIds(context, total.Cell);
  const Buffer<int> reasons(context, total.Cell);
  Launch(context, walk.SeedCount,
         OrderPaths{walk, starts.Data(), sources.Data(), cellStarts.Data(), seedIds.Data(),
                    reasons.Data()});
  paths.Offsets = Download(context, cellStarts, 1);
  paths.Offsets.As<Index>()[total.Cell] = total.Point;
  paths.CellSeedIds = Download(context, seedIds);
  paths.CellReasons = Download(context, reasons);
  MeasureRangesOnHost(context, paths.CellSeedIds);
  MeasureRangesOnHost(context, paths.CellReasons);
  return sources;
}

void WritePointArrays(Context& context, const PathWalk& walk, const Buffer<PathSource>& sources,
                      const ParticleTracer& swarm, const Logbook& log, Paths& paths) {
  const Grid& grid = swarm.Geometry();
  ArrayWriter points(
      context, TraceOptions().NeedsDoublePoints(grid) ? ScalarType::Float64 : ScalarType::Float32,
      3);
  ArrayWriter times(context, ScalarType::Float64, 1);
  ArrayWriter ages(context, ScalarType::Float64, 1);
  ArrayWriter ids(context, ScalarType::Int32, 1);
  ArrayWriter reasons(context, ScalarType::Int32, 1);
  std::vector writers{&points, &times, &ages, &ids, &reasons};
  std::vector<ArrayWriter> attributes;
  attributes.reserve(log.Attributes.size());
  for (const Logbook::Column& column : log.Attributes) {
    writers.push_back(&attributes.emplace_back(context, column.Type, column.Components));
  }
  std::size_t pointBytes = sizeof(Index); // its place in the cells
  for (const ArrayWriter* writer : writers) {
    pointBytes += writer->TupleBytes();
  }
  const Index total = sources.Size();
  host_pool::RequireRoom(static_cast<double>(total * pointBytes),
                         Concat("An output of ", FormatCount(total), " points"), HowToShrinkPaths);
  for (ArrayWriter* writer : writers) {
    writer->Reserve(total);
  }

  const Buffer<double> releases(context, swarm.Plan().Releases);
  for (Index first = 0; first < total; first += context.ChunkTuples) {
    context.ReportProgress(0.9 + 0.1 * static_cast<double>(first) / static_cast<double>(total));
    const Index count = Min(context.ChunkTuples, total - first);
    Launch(context, count,
           WritePathPoints{walk, sources.Data() + first, releases.Data(), grid.Origin,
                           points.BeginChunk(count), times.BeginChunk(count).As<double>(),
                           ages.BeginChunk(count).As<double>(), ids.BeginChunk(count).As<int>(),
                           reasons.BeginChunk(count).As<int>()});
    for (std::size_t a = 0; a < attributes.size(); ++a) {
      Launch(context, count,
             GatherTuples{sources.Data() + first, static_cast<Index>(attributes[a].TupleBytes()),
                          log.Attributes[a].Bytes.Data(),
                          attributes[a].BeginChunk(count).As<char>()});
    }
    for (ArrayWriter* writer : writers) {
      writer->EndChunk();
    }
  }
  paths.Points = points.Finish();
  paths.Time = times.Finish();
  paths.Age = ages.Finish();
  paths.ParticleIds = ids.Finish();
  paths.Reasons = reasons.Finish();
  for (ArrayWriter& attribute : attributes) {
    paths.Attributes.push_back(attribute.Finish());
  }
}

} // namespace

Paths AssemblePaths(Context& context, const PathJob& job, const ParticleTracer& swarm,
                    const Journey& journey, Index firstSeed) {
  const Grid& grid = swarm.Geometry();
  const Buffer<int> pages(context, journey.Pages);
  const PathWalk walk{job.Output,
                      job.WrapPeriodicLines && grid.HasPeriodicAxis(),
                      PeriodicBoundaries(grid),
                      journey.Log.Points.Data(),
                      pages.Data(),
                      journey.Particles.Data(),
                      swarm.Count(),
                      swarm.SeedCount(),
                      firstSeed,
                      job.Seeds.Tuples};
  Paths paths;
  paths.Geometry = grid;
  paths.Tally = LaunchOnAllRanks(context, swarm.Count(),
                                 SummarizeLines{walk.Particles, walk.SeedCount, nullptr});
  WritePointArrays(context, walk, WriteCells(context, walk, paths), swarm, journey.Log, paths);
  paths.AllPoints = context.Ranks().Sum(paths.Points.Tuples);
  return paths;
}

} // namespace cudaflow
