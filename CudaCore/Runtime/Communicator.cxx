#include "Runtime/Communicator.h"

#include "Base/Error.h"

#include <cstdio>
#include <cstring>
#include <numeric>

namespace cudaflow {
namespace {

/// Another rank has failed.
class StoppedByOther : public std::exception {};

struct Outcome {
  /// The last kind that any rank has is the comm's.
  enum class Kind : std::uint8_t { Stopped, GpuFailure, Abort, Failure };

  static Outcome Of(const std::exception_ptr& failure) {
    const auto outcome = [](Kind kind, const char* text) {
      Outcome made{kind, {}};
      std::snprintf(made.Text.data(), made.Text.size(), "%s", text);
      return made;
    };
    try {
      std::rethrow_exception(failure);
    } catch (const StoppedByOther&) {
      return outcome(Kind::Stopped, "");
    } catch (const Aborted&) {
      return outcome(Kind::Abort, "");
    } catch (const GpuError& error) {
      return outcome(Kind::GpuFailure, error.what());
    } catch (const std::bad_alloc&) {
      return outcome(Kind::Failure, OutOfHostMemory);
    } catch (const std::exception& error) {
      return outcome(Kind::Failure, error.what());
    }
  }

  Kind What;
  std::array<char, 2047> Text;
};

} // namespace

Communicator::Communicator(CommunicatorBackend* backend)
    : Wires(backend), OwnRank(backend != nullptr ? backend->Rank() : 0),
      Ranks(backend != nullptr ? backend->Size() : 1), Answers(Ranks) {}

void Communicator::RunCollectively(const std::function<void()>& work) {
  if (IsSerial()) {
    work();
    return;
  }
  try {
    work();
    Barrier();
  } catch (...) {
    if (State == Health::Settled) {
      throw;
    }
    Settle(std::current_exception());
  }
}

void Communicator::Settle(const std::exception_ptr& failure) {
  if (State == Health::Working) {
    const Answer failed{{}, 1};
    AllGather(&failed, Answers.data(), sizeof(Answer));
  }
  State = Health::Settled;
  const Outcome mine = Outcome::Of(failure);
  std::vector<Outcome> all(Ranks);
  AllGather(&mine, all.data(), sizeof(Outcome));
  const auto worst = std::max_element(
      all.begin(), all.end(), [](const Outcome& a, const Outcome& b) { return a.What < b.What; });
  if (worst->What == Outcome::Kind::Abort) {
    throw Aborted();
  }
  const bool everywhere = std::all_of(
      all.begin(), all.end(), [&](const Outcome& other) { return other.Text == worst->Text; });
  const std::string text =
      Concat(everywhere ? "" : Concat("On rank ", worst - all.begin(), ": "), worst->Text.data());
  if (worst->What == Outcome::Kind::GpuFailure) {
    throw GpuError(text);
  }
  throw Error(text);
}

void Communicator::AllGather(const void* mine, void* all, std::size_t bytes) {
  if (IsSerial()) {
    std::memcpy(all, mine, bytes);
    return;
  }
  Wires->AllGather(mine, all, bytes);
  Total.Bytes += static_cast<double>(bytes * (Ranks - 1));
  Total.Messages += Ranks - 1;
}

void Communicator::RollCall(const void* mine, void* all, std::size_t bytes) {
  Answer answer{};
  std::copy_n(static_cast<const char*>(mine), bytes, answer.Data.begin());
  AllGather(&answer, Answers.data(), sizeof(Answer));
  for (int rank = 0; rank < Ranks; ++rank) {
    if (Answers[rank].HasFailed != 0) {
      State = Health::Stopped;
      throw StoppedByOther();
    }
    std::copy_n(Answers[rank].Data.begin(), bytes, static_cast<char*>(all) + rank * bytes);
  }
}

Index Communicator::Sum(Index mine) {
  const std::vector<Index> all = AllGather(mine);
  return std::accumulate(all.begin(), all.end(), Index{0});
}

Index Communicator::Minimum(Index mine) {
  const std::vector<Index> all = AllGather(mine);
  return *std::min_element(all.begin(), all.end());
}

std::vector<Message> Communicator::Exchange(std::vector<Message> outgoing) {
  std::vector<std::size_t> sizes(Ranks);
  std::transform(outgoing.begin(), outgoing.end(), sizes.begin(),
                 [](const Message& message) { return message.Bytes(); });
  std::vector<std::size_t> all(sizes.size() * Ranks);
  Barrier();
  AllGather(sizes.data(), all.data(), Ranks * sizeof(std::size_t));
  for (int rank = 0; rank < Ranks; ++rank) {
    sizes[rank] = all[rank * Ranks + OwnRank];
  }
  return Exchange(std::move(outgoing), sizes);
}

std::vector<Message> Communicator::Exchange(std::vector<Message> outgoing,
                                            const std::vector<std::size_t>& incomingBytes) {
  std::vector<Message> incoming =
      Deliver([&](int rank) -> const Message& { return outgoing[rank]; }, incomingBytes);
  incoming[OwnRank] = std::move(outgoing[OwnRank]);
  return incoming;
}

std::vector<Message> Communicator::Broadcast(Message mine) {
  std::vector<Message> all =
      Deliver([&](int /*rank*/) -> const Message& { return mine; }, AllGather(mine.Bytes()));
  all[OwnRank] = std::move(mine);
  return all;
}

std::vector<Message> Communicator::Deliver(const std::function<const Message&(int)>& outgoing,
                                           const std::vector<std::size_t>& incomingBytes) {
  std::vector<Message> incoming(Ranks);
  for (int rank = 0; rank < Ranks; ++rank) {
    incoming[rank] = Message(rank == OwnRank ? 0 : incomingBytes[rank]);
  }
  Barrier(); // nothing may throw from here on
  // In each round the ranks pair off, and the lower one sends first, so no send waits in a circle.
  for (int round = 1; round < 2 * Ranks; ++round) {
    const int other = OwnRank ^ round;
    for (int turn = 0; turn < 2 && other < Ranks; ++turn) {
      const bool sends = (turn == 0) == (OwnRank < other);
      const Message& message = sends ? outgoing(other) : incoming[other];
      if (message.Bytes() > 0 && sends) {
        Wires->Send(other, message.As<char>(), message.Bytes());
        Total = {Total.Bytes + static_cast<double>(message.Bytes()), Total.Messages + 1};
      } else if (message.Bytes() > 0) {
        Wires->Receive(other, message.As<char>(), message.Bytes());
      }
    }
  }
  return incoming;
}

} // namespace cudaflow
