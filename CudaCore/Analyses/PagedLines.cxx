#include "Analyses/PagedLines.h"

#include "Analyses/ColumnTrail.h"
#include "Analyses/StreamlineArrays.h"
#include "Field/Ranges.h"
#include "Particles/ParticleTracer.h"
#include "Runtime/Algorithms.h"

namespace cudaflow {
namespace {

/// From a few of the lines, on the host. Columns of nearly the right size find the last update's
/// memory in the pool, and grow within that.
Index GuessPoints(Context& host, const TraceJob& job, Bricks& whole) {
  const Index count = Min<Index>(256, job.LineCount() / 64);
  Advector sample(job.StartLines(host, whole, 0, count));
  EndPointObserver observer;
  const ProgressRange silent(host.GetProgress(), 0, 0);
  sample.Advance(host, job.FlowIn(whole), observer);
  Index steps = 0;
  for (Index i = 0; i < count; ++i) {
    steps += sample.Particles.All.Data()[i].Steps;
  }
  return job.LineCount() * (1 + steps * 7 / 8 / Max<Index>(1, count));
}

/// `columns` are the points, their times and the StreamlineSampleTypes.
void NameArrays(Context& host, const TraceJob& job, std::vector<HostArray> columns,
                const Buffer<Index>& starts, Lines& lines) {
  auto next = std::make_move_iterator(columns.begin());
  lines.Points = *next++;
  lines.PointArrays.push_back({"IntegrationTime", *next++});
  std::generate_n(std::back_inserter(lines.Attributes), job.Attributes.size(),
                  [&] { return *next++; });
  if (!job.Options.ComputeVorticity) {
    return;
  }
  const Index count = lines.Points.Tuples;
  host_pool::RequireRoom(static_cast<double>(count) * 32, "Making the normals of these lines",
                         HowToShrinkLines);
  const HostArray velocities = *next++;
  std::array<HostArray, 4> own{next[0], AllocateHostArray<double>(count), next[1],
                               AllocateHostArray<double>(count, 3)};
  WriteNormals(host,
               {nullptr, nullptr, count, starts.Data(), starts.Size() - 1, nullptr,
                lines.Points.View().Values, lines.PointArrays[0].Array.As<double>()},
               false, velocities.As<Vec3d>(),
               MakeVec<4>([&](int a) { return own[a].Memory.get(); }).Values);
  MeasureRangesOnHost(host, own[1]);
  MeasureRangesOnHost(host, own[3]);
  auto* array = own.begin();
  for (const auto& [name, type] : VorticityArraysOf(job.Options)) {
    lines.PointArrays.push_back({name, std::move(*array++)});
  }
}

} // namespace

Lines TracePagedLines(Context& device, const TraceJob& job, Bricks& field,
                      const PointRounding& rounding) {
  const Index count = job.LineCount();
  ParticleTracer::RequireRoom(static_cast<double>(count));
  Context host = device.OnHost();
  Bricks whole(host, job.Data, 1); // the field's own blocks are made anew if their halos widen
  const ResidentData& data = whole.Visit(host, 0);
  const Metric space(job.Data.Geometry);
  std::vector<ArrayType> types = StreamlineSampleTypes(job);
  types.insert(types.begin(), {{rounding.Type(), 3}, {}});
  ColumnTrail trail(
      {rounding, false, Infinity, HowToShrinkLines}, types, GuessPoints(host, job, whole),
      [&](Context& own, const TrailPoint* points, Index size, const std::vector<void*>& columns) {
        CpuExecutor{own}(size, WritePoints{points,
                                           space,
                                           {columns[0], rounding.Type()},
                                           static_cast<double*>(columns[1])});
        SampleStreamlines(own, job, data, PositionsOf(points), size,
                          {columns.begin() + 2, columns.end()});
      });

  Advector advector(job.StartLines(host, field, 0, count));
  Trail seeds({});
  seeds.RecordPositions(host, advector.Particles);
  {
    const ProgressRange tracing(host.GetProgress(), 0, 0.8);
    advector.Advance(device, job.FlowIn(field), trail);
  }

  Lines lines;
  const Buffer<Index> starts(host, count + 1);
  const Buffer<LineLabel> labels(host, count);
  lines.Tally = CpuExecutor{host}(count, CountLinePoints{LineKind::Streamlines,
                                                         advector.Particles.All.Data(),
                                                         {static_cast<int>(count), 1},
                                                         job.Seeds.Tuples,
                                                         starts.Data(),
                                                         labels.Data(),
                                                         nullptr});
  for (Index line = 0; line < count; ++line) { // a seed that could not start gives no point
    seeds.Pages[0].Segments.Data()[line].Count = starts.Data()[line] > 0 ? 1 : 0;
  }
  trail.OnPageAtHome(std::move(seeds.Pages[0]));
  lines.AllPoints = ExclusiveScan(host, starts);
  NameArrays(host, job, trail.Finish(host, starts.Data()), starts, lines);

  CellWriter cells(host, false);
  cells.ReservePoints(lines.AllPoints);
  cells.Append(starts.Data(), labels.Data(), count);
  cells.Finish(lines);
  lines.AllCells = lines.Offsets.Tuples - 1;
  return lines;
}

} // namespace cudaflow
