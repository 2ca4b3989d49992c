#include "Sampling/DistributedProbe.h"

#include "Runtime/Algorithms.h"

#include <cstring>
#include <utility>

namespace cudaflow {
namespace {

constexpr Index PositionsPerTask = 16384;

/// A reply has its columns one after another, with room for this many tuples, so each is aligned.
Index Padded(Index count) {
  return DivideUp<Index>(count, 8) * 8;
}

} // namespace

DistributedProbe::DistributedProbe(Context& device, Bricks& bricks,
                                   const std::vector<ArrayType>& columns, Answer answer)
    : Device(device), Host(device.OnHost()), Field(bricks), BytesBefore{0},
      Answerer(std::move(answer)) {
  for (const ArrayType& column : columns) {
    BytesBefore.push_back(BytesBefore.back() + TupleBytes.emplace_back(column.TupleBytes()));
  }
}

void DistributedProbe::Ask(const Positions& positions, Index count,
                           const std::vector<void*>& columns) {
  if (Field.IsWhole()) {
    Answerer(Field.Visit(Device, 0), positions, count, columns);
    return;
  }
  // One rank may get the questions of all.
  const Index most = DivideUp<Index>(8 * Host.Budget.ChunkTuples, Host.Ranks().Size());
  for (Index first = 0; first < count; first += most) {
    Host.Ranks().Any(true);
    Round(positions, first, Min(most, count - first), columns);
  }
}

void DistributedProbe::Finish() {
  while (!Field.IsWhole() && Host.Ranks().Any(false)) {
    Round({}, 0, 0, {});
  }
}

void DistributedProbe::Round(const Positions& positions, Index first, Index count,
                             const std::vector<void*>& columns) {
  Communicator& comm = Host.Ranks();
  const Buffer<Ticket> tickets(Host, count);
  std::vector<Index> countsByBrick;
  std::vector<Message> questions = Post(positions, first, count, tickets.Data(), countsByBrick);

  std::vector<std::vector<Index>> countsByRank(comm.Size());
  for (int brick = 0; brick < Field.Count(); ++brick) {
    countsByRank[Field.RankOf(brick)].push_back(countsByBrick[brick]);
  }
  std::vector<Message> counts;
  std::vector<Index> asked;
  for (int rank = 0; rank < comm.Size(); ++rank) {
    asked.push_back(Padded(questions[rank].Count<Vec3d>()));
    counts.push_back(asked.back() > 0 ? Message(countsByRank[rank]) : Message());
  }
  counts = comm.AllToAll(std::move(counts));
  const std::vector<Message> replies =
      comm.AllToAll(Serve(counts, comm.AllToAll(std::move(questions))));

  for (std::size_t c = 0; c < columns.size(); ++c) {
    const std::size_t bytes = TupleBytes[c];
    char* column = static_cast<char*>(columns[c]) + first * bytes;
    VisitInTasks(Host, count, PositionsPerTask, [&](Index /*task*/, Index i) {
      const auto [rank, place] = tickets.Data()[i];
      std::memcpy(column + i * bytes,
                  replies[rank].As<char>() + asked[rank] * BytesBefore[c] + place * bytes, bytes);
    });
  }
}

/// Sorts the positions by brick, into a message for each rank.
std::vector<Message> DistributedProbe::Post(const Positions& positions, Index first, Index count,
                                            Ticket* tickets, std::vector<Index>& countsByBrick) {
  const Index tasks = DivideUp(count, PositionsPerTask);
  const Index row = Field.Count() + 16; // so that no two threads count in one cache line
  std::vector<int> places(tasks * row);
  VisitInTasks(Host, count, PositionsPerTask, [&](Index task, Index i) {
    const int brick = Field.Find(positions[first + i]);
    tickets[i] = {brick, places[task * row + brick]++};
  });
  std::vector<int> totals(Host.Ranks().Size());
  for (int brick = 0; brick < Field.Count(); ++brick) {
    int& total = totals[Field.RankOf(brick)];
    const int before = total;
    for (Index task = 0; task < tasks; ++task) {
      total += std::exchange(places[task * row + brick], total);
    }
    countsByBrick.push_back(total - before);
  }
  std::vector<Message> questions;
  questions.reserve(totals.size());
  for (const int total : totals) {
    questions.emplace_back(total * sizeof(Vec3d));
  }
  VisitInTasks(Host, count, PositionsPerTask, [&](Index task, Index i) {
    const int brick = tickets[i].Rank;
    tickets[i] = {Field.RankOf(brick), tickets[i].Place + places[task * row + brick]};
    questions[tickets[i].Rank].As<Vec3d>()[tickets[i].Place] = positions[first + i];
  });
  return questions;
}

std::vector<Message> DistributedProbe::Serve(const std::vector<Message>& counts,
                                             const std::vector<Message>& questions) {
  std::vector<Message> replies;
  replies.reserve(questions.size());
  for (const Message& question : questions) {
    replies.emplace_back(Padded(question.Count<Vec3d>()) * BytesBefore.back());
  }
  std::vector<Index> done(questions.size());
  for (int brick = 0, own = 0; brick < Field.Count(); ++brick) {
    if (Field.RankOf(brick) != Host.Ranks().Rank()) {
      continue;
    }
    for (std::size_t rank = 0; rank < questions.size(); ++rank) {
      const Index count = counts[rank].Bytes() > 0 ? counts[rank].As<Index>()[own] : 0;
      AnswerRun(brick, questions[rank], done[rank], count, replies[rank]);
      done[rank] += count;
    }
    ++own;
  }
  return replies;
}

void DistributedProbe::AnswerRun(int brick, const Message& question, Index first, Index count,
                                 const Message& reply) {
  const auto most = Max<Index>(
      1, static_cast<Index>(Device.Budget.WorkspaceBytes() / (sizeof(Vec3d) + BytesBefore.back())));
  for (const Index end = first + count; first < end; first += most) {
    Device.GetProgress().CheckAbort();
    const ResidentData& data = Field.Visit(Device, brick);
    const Index size = Min(most, end - first);
    const ResidentArray positions(Device, {{question.As<Vec3d>() + first}, 3, size});
    std::vector<void*> places;
    std::vector<ContextMemory> staging;
    std::vector<void*> outputs;
    for (std::size_t c = 0; c < TupleBytes.size(); ++c) {
      places.push_back(reply.As<char>() + Padded(question.Count<Vec3d>()) * BytesBefore[c] +
                       first * TupleBytes[c]);
      staging.push_back(Allocate(Device, Device.OnGpu() ? size * TupleBytes[c] : 0));
      outputs.push_back(Device.OnGpu() ? staging.back().get() : places.back());
    }
    Answerer(data, Positions::Explicit(positions.Values(), 3, {}), size, outputs);
    for (std::size_t c = 0; c < TupleBytes.size() && Device.OnGpu(); ++c) {
      CopyToHost(Device, places[c], outputs[c], size * TupleBytes[c]);
    }
  }
}

} // namespace cudaflow
