#include "Tracing/PolylineWriter.h"

#include "Field/Ranges.h"

#include <numeric>

namespace cudaflow {

PolylineWriter::PolylineWriter(Context& context, Index lineCount, Index seedCount)
    : Owner(context), SeedCount(seedCount), Connectivity(AllocateHostArray<Index>(0)),
      Offsets(AllocateHostArray<Index>(lineCount + 1)), Reasons(AllocateHostArray<int>(lineCount)),
      SeedIds(AllocateHostArray<int>(lineCount)) {
  Offsets.As<Index>()[0] = 0;
}

void PolylineWriter::Reserve(Index points) {
  if (points > Capacity) {
    host_pool::Grow(Connectivity.Memory, Connectivity.View().Bytes(), points * sizeof(Index));
    Capacity = points;
  }
}

void PolylineWriter::Append(const LineSummary* lines, Index count) {
  const ScopedPhase phase(Owner, Phase::Assembly);
  auto* offsets = Offsets.As<Index>();
  const Index firstCell = Cells;
  std::vector<Index> firstPoints;
  for (const LineSummary* line = lines; line != lines + count; ++line) {
    if (line->Points > 1) {
      firstPoints.push_back(NextPoint);
      Reasons.As<int>()[Cells] = static_cast<int>(line->Reason);
      SeedIds.As<int>()[Cells] = static_cast<int>(NextLine % SeedCount);
      offsets[Cells + 1] = offsets[Cells] + line->Points;
      ++Cells;
    }
    NextPoint += line->Points;
    ++NextLine;
  }
  Connectivity.Tuples = offsets[Cells];

  constexpr Index cellsPerTask = 32;
  auto* ids = Connectivity.As<Index>();
  RunTasks(Owner, DivideUp(Cells - firstCell, cellsPerTask), [&](Index task) {
    const Index begin = firstCell + task * cellsPerTask;
    for (Index cell = begin; cell < Min(Cells, begin + cellsPerTask); ++cell) {
      std::iota(ids + offsets[cell], ids + offsets[cell + 1], firstPoints[cell - firstCell]);
    }
  });
}

void PolylineWriter::Finish(Streamlines& result) {
  const ScopedPhase phase(Owner, Phase::Assembly);
  Offsets.Tuples = Cells + 1;
  Reasons.Tuples = Cells;
  SeedIds.Tuples = Cells;
  MeasureRangesOnHost(Owner, Reasons);
  MeasureRangesOnHost(Owner, SeedIds);
  result.Offsets = std::move(Offsets);
  result.Connectivity = std::move(Connectivity);
  result.Reasons = std::move(Reasons);
  result.SeedIds = std::move(SeedIds);
}

HostArray CountUp(Context& context, Index count) {
  const ScopedPhase phase(context, Phase::Assembly);
  HostArray array = AllocateHostArray<Index>(count);
  CpuExecutor{context}(count, [values = array.As<Index>()](Index i) { values[i] = i; });
  return array;
}

} // namespace cudaflow
