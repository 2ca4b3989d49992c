#include "Analyses/CellWriter.h"

#include "Field/Ranges.h"
#include "Runtime/Algorithms.h"
#include "Runtime/CpuExecutor.h"
#include "Runtime/StreamingStores.h"

namespace cudaflow {

CellWriter::CellWriter(const Context& context, bool areVertices)
    : Host(context.OnHost()), AreVertices(areVertices), Connectivity(AllocateHostArray<Index>(0)),
      Offsets(AllocateHostArray<Index>(1)), Reasons(AllocateHostArray<int>(0)),
      SeedIds(AllocateHostArray<int>(0)) {
  Offsets.As<Index>()[0] = 0;
}

void CellWriter::ReservePoints(Index points) {
  host_pool::Grow(Connectivity.Memory, Connectivity.View().Bytes(), points * sizeof(Index));
}

void CellWriter::Append(const Index* starts, const LineLabel* labels, Index count) {
  const ScopedPhase phase(Host.GetProfile(), Phase::Assembly);
  const Buffer<Index> cells(Host, count + 1);
  const Buffer<Index> ids(Host, count + 1);
  CpuExecutor{Host}(count, [&](Index i) {
    const Index points = starts[i + 1] - starts[i];
    cells.Data()[i] = points > (AreVertices ? 0 : 1) ? 1 : 0;
    ids.Data()[i] = cells.Data()[i] * points;
  });
  const Index firstCell = Reasons.Tuples;
  const Index firstId = Connectivity.Tuples;
  const Index cellCount = firstCell + ExclusiveScan(Host, cells);
  const Index newIds = ExclusiveScan(Host, ids);
  if (cellCount > CellCapacity) {
    CellCapacity = Max(cellCount, 2 * CellCapacity);
    for (HostArray* array : {&Offsets, &Reasons, &SeedIds}) {
      host_pool::Grow(array->Memory, array->View().Bytes(),
                      (CellCapacity + 1) * array->View().TupleBytes());
    }
  }
  const Index perTask = Clamp<Index>(16384 * count / (newIds + 1), 1, 8192);
  RunTasks(Host, DivideUp(count, perTask), [&](Index task) {
    for (Index i = task * perTask; i < Min(count, (task + 1) * perTask); ++i) {
      if (const Index cell = firstCell + cells.Data()[i]; ids.Data()[i + 1] > ids.Data()[i]) {
        Reasons.As<int>()[cell] = labels[i].Reason;
        SeedIds.As<int>()[cell] = labels[i].Seed;
        Offsets.As<Index>()[cell + 1] = firstId + ids.Data()[i + 1];
        StreamIota(Connectivity.As<Index>() + firstId + ids.Data()[i],
                   ids.Data()[i + 1] - ids.Data()[i], NextPoint + starts[i] - *starts);
      }
    }
  });
  NextPoint += starts[count] - *starts;
  Connectivity.Tuples += newIds;
  Reasons.Tuples = SeedIds.Tuples = cellCount;
  Offsets.Tuples = cellCount + 1;
}

void CellWriter::Finish(Lines& result) {
  const ScopedPhase phase(Host.GetProfile(), Phase::Assembly);
  MeasureRangesOnHost(Host, Reasons);
  MeasureRangesOnHost(Host, SeedIds);
  result.Cells = AreVertices ? CellKind::Vertices : CellKind::Polylines;
  result.Offsets = std::move(Offsets);
  result.Connectivity = std::move(Connectivity);
  result.CellArrays.push_back({"ReasonForTermination", std::move(Reasons)});
  result.CellArrays.push_back({"SeedIds", std::move(SeedIds)});
}

} // namespace cudaflow
