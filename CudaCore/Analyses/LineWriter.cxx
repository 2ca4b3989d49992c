#include "Analyses/LineWriter.h"

#include "Runtime/Launch.h"
#include "Runtime/Settings.h"

namespace cudaflow {
namespace {

std::vector<ArrayType> AllTypes(const PointRounding& points,
                                const std::vector<ArrayType>& attributes,
                                const LineWriter::OwnArrays& own) {
  std::vector<ArrayType> types{{points.Type(), 3}, {}};
  types.insert(types.end(), attributes.begin(), attributes.end());
  for (const auto& array : own) {
    types.push_back(array.second);
  }
  return types;
}

HostArray CountUp(Context& context, Index count) {
  const ScopedPhase phase(context.GetProfile(), Phase::Assembly);
  HostArray array = AllocateHostArray<Index>(count);
  CpuExecutor{context}(count, [values = array.As<Index>()](Index i) { values[i] = i; });
  return array;
}

} // namespace

LineWriter::LineWriter(Context& home, const Grid& grid, const PointRounding& points,
                       bool areVertices, const std::vector<ArrayType>& attributes, OwnArrays own,
                       Fill fill)
    : Home(home), Space(grid), Rounding(points), AttributeCount(attributes.size()),
      Own(std::move(own)), Filler(std::move(fill)), Arrays(home, AllTypes(points, attributes, Own)),
      Cells(home, areVertices) {}

void LineWriter::Reserve(Index points) {
  const bool keeps =
      Home.KeepsLinesForView && Home.OnGpu() &&
      points * Arrays.TupleBytes() <= GetSettings().CacheLimit(Home.GetGpu()->TotalBytes()) / 2;
  Arrays.Reserve(points, keeps);
  Cells.ReservePoints(points);
}

void LineWriter::AppendPoints(LineChunk chunk) {
  const std::vector<void*> arrays = Arrays.BeginChunk(chunk.PointCount);
  const AnyOutput points{arrays[0], Rounding.Type()};
  Launch(Home, chunk.PointCount,
         WritePoints{chunk.Trail, Space, points, static_cast<double*>(arrays[1])});
  Arrays.StartDownloads(2);
  chunk.Points = points.Values();
  chunk.Times = static_cast<double*>(arrays[1]);
  chunk.Arrays = arrays.data() + 2;
  Filler(chunk);
  Arrays.EndChunk();
}

void LineWriter::Append(const Polylines& lines, Index chunkPoints) {
  Tally.Merge(lines.Tally);
  const std::vector<Index>& starts = lines.LineStarts;
  for (Index begin = 0, end = 0; begin < lines.LineCount(); begin = end) {
    Home.GetProgress().Report(static_cast<double>(begin) / static_cast<double>(lines.LineCount()));
    end = std::lower_bound(starts.begin() + begin + 1, starts.end() - 1,
                           starts[begin] + chunkPoints) -
          starts.begin();
    AppendPoints({lines.Points.Data() + starts[begin],
                  lines.Sources.Size() > 0 ? lines.Sources.Data() + starts[begin] : nullptr,
                  starts[end] - starts[begin], lines.ResidentLineStarts.Data() + begin, end - begin,
                  lines.Cells.Size() > 0 ? lines.Cells.Data() + starts[begin] : nullptr});
    const Index first = lines.FirstPolyline(begin);
    Cells.Append(lines.Starts.data() + first, lines.Labels.data() + first,
                 lines.FirstPolyline(end) - first);
  }
}

void LineWriter::AppendVertices(const TrailPoint* points, Index count, const ParticleTally& tally) {
  Tally.Merge(tally);
  AppendPoints({points, nullptr, count, nullptr, 0});
  BareVertices += count;
}

Lines LineWriter::Finish() {
  Lines lines;
  Cells.Finish(lines);
  if (BareVertices > 0) {
    lines.Offsets = CountUp(Home, BareVertices + 1);
    lines.Connectivity = CountUp(Home, BareVertices);
  }
  std::vector<HostArray> arrays = Arrays.Finish();
  auto next = std::make_move_iterator(arrays.begin());
  lines.Points = *next++;
  lines.PointArrays.push_back({"IntegrationTime", *next++});
  std::generate_n(std::back_inserter(lines.Attributes), AttributeCount, [&] { return *next++; });
  for (const auto& array : Own) {
    lines.PointArrays.push_back({array.first, *next++});
  }
  Communicator& comm = Home.Ranks();
  lines.Tally = comm.AllReduce(Tally);
  lines.AllPoints = comm.Sum(lines.Points.Tuples);
  lines.AllCells = comm.Sum(lines.Offsets.Tuples - 1);
  return lines;
}

} // namespace cudaflow
