#include "Bridge/Concatenation.h"

#include "Runtime/CpuExecutor.h"

#include <cstring>
#include <utility>

namespace cudaflow::bridge {
namespace {

void CopyValues(const BlockValues& from, const ArrayType& type, Index count, char* to) {
  constexpr Index run = 32768;
  const std::size_t bytes = type.TupleBytes();
  const AnyValues& values = from.Array.Values;
  const bool isPlain = values.Type == type.Type && from.Bits == 0;
  Context host;
  RunTasks(host, DivideUp(count, run), [&](Index task) {
    const Index first = task * run;
    const Index end = Min(count, first + run);
    if (from.Array.Tuples == 0) {
      std::memset(to + first * bytes, 0, (end - first) * bytes);
      return;
    }
    if (isPlain && from.Tuples == nullptr) {
      std::memcpy(to + first * bytes, values.As<char>() + first * bytes, (end - first) * bytes);
      return;
    }
    for (Index i = first; i < end; ++i) {
      const Index tuple = from.Tuples != nullptr ? from.Tuples[i] : i;
      if (isPlain) {
        std::memcpy(to + i * bytes, values.As<char>() + tuple * bytes, bytes);
      } else if (from.Bits != 0) {
        to[i] = (values.As<std::uint8_t>()[tuple] & from.Bits) != 0 ? 1 : 0;
      } else {
        for (int c = 0; c < type.Components; ++c) {
          AnyOutput{to, type.Type}.Store<1>(i * type.Components + c,
                                            {values[tuple * type.Components + c]});
        }
      }
    }
  });
}

} // namespace

HostArray Concatenate(Communicator& comm, const std::vector<BlockRange>& ranges,
                      const ArrayType& type,
                      const std::function<BlockValues(int number)>& valuesOf) {
  const std::size_t bytes = type.TupleBytes();
  Index all = 0;
  Index own = 0;
  for (const BlockRange& range : ranges) {
    all += range.Count;
    own += range.Rank == comm.Rank() ? range.Count : 0;
  }
  host_pool::RequireRoom(static_cast<double>(all * bytes) * (comm.IsSerial() ? 1 : 2),
                         "Joining the mesh's blocks", "Use Extract Block or Pass Arrays first.");
  HostArray whole = AllocateLike({{nullptr, type.Type}, type.Components}, all, nullptr);
  const Message mine(comm.IsSerial() ? 0 : own * bytes);
  char* next = comm.IsSerial() ? whole.As<char>() : mine.As<char>();
  for (const BlockRange& range : ranges) {
    if (range.Rank == comm.Rank()) {
      CopyValues(valuesOf(range.Number), type, range.Count,
                 std::exchange(next, next + range.Count * bytes));
    }
  }
  if (comm.IsSerial()) {
    return whole;
  }
  const std::vector<Message> messages = comm.AllToAll(std::vector(comm.Size(), mine));
  std::vector<std::size_t> read(comm.Size());
  next = whole.As<char>();
  for (const BlockRange& range : ranges) {
    next =
        std::copy_n(messages[range.Rank].As<char>() + read[range.Rank], range.Count * bytes, next);
    read[range.Rank] += range.Count * bytes;
  }
  return whole;
}

} // namespace cudaflow::bridge
