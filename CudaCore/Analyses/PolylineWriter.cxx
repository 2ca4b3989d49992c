#include "Analyses/PolylineWriter.h"

#include "Field/Ranges.h"

#include <numeric>

namespace cudaflow {

PolylineWriter::PolylineWriter(Context& context)
    : Owner(context), Connectivity(AllocateHostArray<Index>(0)),
      Offsets(AllocateHostArray<Index>(1)), Reasons(AllocateHostArray<int>(0)),
      SeedIds(AllocateHostArray<int>(0)) {
  Offsets.As<Index>()[0] = 0;
}

void PolylineWriter::ReservePoints(Index points) {
  host_pool::Grow(Connectivity.Memory, Connectivity.View().Bytes(), points * sizeof(Index));
}

void PolylineWriter::ReserveMoreCells(Index count) {
  if (Cells + count > CellCapacity) {
    CellCapacity = Max(Cells + count, 2 * CellCapacity);
    host_pool::Grow(Offsets.Memory, (Cells + 1) * sizeof(Index),
                    (CellCapacity + 1) * sizeof(Index));
    for (HostArray* array : {&Reasons, &SeedIds}) {
      host_pool::Grow(array->Memory, Cells * sizeof(int), CellCapacity * sizeof(int));
    }
  }
}

void PolylineWriter::Append(const LineSummary* lines, Index count) {
  const ScopedPhase phase(Owner, Phase::Assembly);
  ReserveMoreCells(count);
  auto* offsets = Offsets.As<Index>();
  const Index firstCell = Cells;
  std::vector<Index> firstPoints;
  for (const LineSummary* line = lines; line != lines + count; ++line) {
    if (line->Points > 1) {
      firstPoints.push_back(NextPoint);
      Reasons.As<int>()[Cells] = line->Reason;
      SeedIds.As<int>()[Cells] = line->Seed;
      offsets[Cells + 1] = offsets[Cells] + line->Points;
      ++Cells;
    }
    NextPoint += line->Points;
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
