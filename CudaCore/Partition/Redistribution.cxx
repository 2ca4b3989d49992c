#include "Partition/Redistribution.h"

#include "Runtime/Buffer.h"
#include "Runtime/Launch.h"

#include <cstring>

namespace cudaflow {
namespace {

struct SharedRun {
  int From;
  int To;
  int Count;
};

std::vector<SharedRun> SharedRuns(const ArrayExtent& from, const ArrayExtent& to, int a) {
  std::vector<SharedRun> shared;
  for (const ArrayExtent::Run& source : from.Runs[a]) {
    for (const ArrayExtent::Run& target : to.Runs[a]) {
      const int first = Max(source.Node, target.Node);
      const int count = Min(source.Node + source.Count, target.Node + target.Count) - first;
      if (count > 0) {
        shared.push_back(
            {source.Slot + first - source.Node, target.Slot + first - target.Node, count});
      }
    }
  }
  return shared;
}

void CopyTuples(Context& context, const Vec3i& size, const CopyBox& copy) {
  if (context.OnGpu()) {
    GpuExecutor{context}(size, copy);
    return;
  }
  const Index rowBytes = size[0] * copy.TupleBytes;
  const Index rows = Index{size[1]} * size[2];
  const Index rowsPerTask = DivideUp<Index>(256 * KiB, rowBytes);
  RunTasks(context, DivideUp(rows, rowsPerTask), [&](Index task) {
    for (Index row = task * rowsPerTask; row < Min(rows, (task + 1) * rowsPerTask); ++row) {
      const Vec3i start = NodeAt({1, size[1], size[2]}, row);
      char* target = copy.Target + copy.To.OffsetOf(start) * copy.TupleBytes;
      if (copy.Source == nullptr) {
        std::memset(target, 0, rowBytes);
      } else {
        std::memcpy(target, copy.Source + copy.From.OffsetOf(start) * copy.TupleBytes, rowBytes);
      }
    }
  });
}

} // namespace

Redistribution::Redistribution(const Communicator& comm, const std::vector<ArrayExtent>& from,
                               const std::vector<ArrayExtent>& to) {
  const auto add = [&](const ArrayExtent& source, const ArrayExtent& target, const Copy& copy) {
    if (source.Rank == target.Rank) {
      Local.push_back(copy);
      return;
    }
    Route& route = source.Rank == comm.Rank() ? Outgoing[target.Rank] : Incoming[source.Rank];
    route.Copies.push_back(copy);
    route.Tuples += Volume(copy.Size);
  };
  for (const ArrayExtent& target : to) {
    int sources = 0;
    for (const ArrayExtent& source : from) {
      if (source.Rank != comm.Rank() && target.Rank != comm.Rank()) {
        continue;
      }
      for (const SharedRun& z : SharedRuns(source, target, 2)) {
        for (const SharedRun& y : SharedRuns(source, target, 1)) {
          for (const SharedRun& x : SharedRuns(source, target, 0)) {
            add(source, target,
                {sources,
                 {source.Size, {x.From, y.From, z.From}},
                 static_cast<int>(TargetTuples.size()),
                 {target.Size, {x.To, y.To, z.To}},
                 {x.Count, y.Count, z.Count}});
          }
        }
      }
      sources += source.Rank == comm.Rank() ? 1 : 0;
    }
    if (target.Rank == comm.Rank()) {
      TargetTuples.push_back(Volume(target.Size));
    }
  }
}

void Redistribution::Run(Context& context, const std::vector<const void*>& sources,
                         const std::vector<void*>& targets, std::size_t tupleBytes) const {
  const auto bytes = static_cast<Index>(tupleBytes);
  const auto source = [&](const Copy& c) { return static_cast<const char*>(sources[c.Source]); };
  const auto target = [&](const Copy& c) { return static_cast<char*>(targets[c.Target]); };
  // A GPU packs and unpacks in its own memory, so that each message crosses the bus in one copy.
  const auto stagingFor = [&](const Message& message) {
    return Allocate(context, context.OnGpu() ? message.Bytes() : 0);
  };
  for (const auto& [rank, route] : Outgoing) {
    const Message message(route.Tuples * tupleBytes);
    const ContextMemory staging = stagingFor(message);
    char* next = staging ? static_cast<char*>(staging.get()) : message.As<char>();
    for (const Copy& copy : route.Copies) {
      CopyTuples(context, copy.Size, {source(copy), copy.From, next, {copy.Size, {}}, bytes});
      next += Volume(copy.Size) * bytes;
    }
    CopyToHost(context, message.As<char>(), staging.get(), staging ? message.Bytes() : 0);
    context.Ranks().Send(rank, message);
  }
  for (const Copy& copy : Local) {
    if (source(copy) != target(copy)) {
      CopyTuples(context, copy.Size, {source(copy), copy.From, target(copy), copy.To, bytes});
    }
  }
  for (const auto& [rank, route] : Incoming) {
    const Message message = context.Ranks().Receive(rank);
    const ContextMemory staging = stagingFor(message);
    CopyFromHost(context, staging.get(), message.As<char>(), staging ? message.Bytes() : 0);
    const char* next = staging ? static_cast<char*>(staging.get()) : message.As<char>();
    for (const Copy& copy : route.Copies) {
      CopyTuples(context, copy.Size, {next, {copy.Size, {}}, target(copy), copy.To, bytes});
      next += Volume(copy.Size) * bytes;
    }
  }
}

std::vector<HostArray> Redistribution::Make(Context& context,
                                            const std::vector<const void*>& sources,
                                            const ArrayView& model, Gpu* pinFor) const {
  std::vector<HostArray> arrays;
  std::vector<void*> targets;
  for (const Index tuples : TargetTuples) {
    host_pool::RequireRoom(static_cast<double>(tuples * model.TupleBytes()),
                           "Joining the pieces of the grid", "Use fewer arrays, or more nodes.");
    targets.push_back(arrays.emplace_back(AllocateLike(model, tuples, pinFor)).Memory.get());
  }
  Context host = context.OnHost();
  Run(host, sources, targets, model.TupleBytes());
  return arrays;
}

} // namespace cudaflow
