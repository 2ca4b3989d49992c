#include "Runtime/Communicator.h"

#include "Base/Error.h"

#include <cstdio>
#include <cstring>
#include <numeric>
#include <utility>

namespace cudaflow {
namespace {

/// Another rank has failed.
class StoppedByOther : public std::exception {};

struct Outcome {
  /// The last kind that any rank has is thrown on all.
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
    : Backend(backend), OwnRank(backend != nullptr ? backend->Rank() : 0),
      Ranks(backend != nullptr ? backend->Size() : 1) {}

void Communicator::RunCollectively(const std::function<void()>& work) {
  try {
    work();
    Barrier();
  } catch (...) {
    if (IsSerial() || State == Status::HasThrown) {
      throw;
    }
    ThrowOnAllRanks(std::current_exception());
  }
}

void Communicator::ThrowOnAllRanks(const std::exception_ptr& failure) {
  for (int step = 1; step < Ranks; ++step) {
    Backend->Send((OwnRank + step) % Ranks, std::nullopt);
  }
  if (std::exchange(State, Status::HasThrown) == Status::Running) {
    const Packet failed{{}, 1};
    AllGatherBytes(&failed, std::vector<Packet>(Ranks).data(), sizeof(Packet));
  }
  for (int rank = 0; rank < Ranks; ++rank) { // drop the data that is still under way
    while (rank != OwnRank && rank != FailedRank && Backend->Receive(rank)) {
    }
  }
  FailedRank = -1;

  const Outcome mine = Outcome::Of(failure);
  std::vector<Outcome> all(Ranks);
  AllGatherBytes(&mine, all.data(), sizeof(Outcome));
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

void Communicator::AllGatherBytes(const void* mine, void* all, std::size_t bytes) {
  Backend->AllGather(mine, all, bytes);
  Total.Bytes += static_cast<double>(bytes * (Ranks - 1));
  Total.Messages += Ranks - 1;
}

void Communicator::AllGatherChecked(const void* mine, void* all, std::size_t bytes) {
  if (IsSerial()) {
    return;
  }
  Packet own{};
  std::vector<Packet> packets(Ranks);
  std::copy_n(static_cast<const char*>(mine), bytes, own.Data.begin());
  AllGatherBytes(&own, packets.data(), sizeof(Packet));
  for (int rank = 0; rank < Ranks; ++rank) {
    if (packets[rank].HasFailed != 0) {
      State = Status::SawErrorFlag;
      throw StoppedByOther();
    }
    std::copy_n(packets[rank].Data.begin(), bytes, static_cast<char*>(all) + rank * bytes);
  }
}

Index Communicator::Sum(Index mine) {
  const std::vector<Index> all = AllGather(mine);
  return std::accumulate(all.begin(), all.end(), Index{0});
}

Index Communicator::Maximum(Index mine) {
  const std::vector<Index> all = AllGather(mine);
  return *std::max_element(all.begin(), all.end());
}

void Communicator::Send(int to, Message message) {
  Total = {Total.Bytes + static_cast<double>(message.Bytes()), Total.Messages + 1};
  Backend->Send(to, std::move(message));
}

Message Communicator::Receive(int from) {
  std::optional<Message> message = Backend->Receive(from);
  if (!message) {
    FailedRank = from;
    throw StoppedByOther();
  }
  return std::move(*message);
}

std::vector<Message> Communicator::Exchange(std::vector<Message> outgoing,
                                            const std::vector<int>& neighbours) {
  for (const int rank : neighbours) {
    Send(rank, std::move(outgoing[rank]));
  }
  std::vector<Message> incoming(Ranks);
  incoming[OwnRank] = std::move(outgoing[OwnRank]);
  for (const int rank : neighbours) {
    incoming[rank] = Receive(rank);
  }
  return incoming;
}

std::vector<Message> Communicator::AllToAll(std::vector<Message> outgoing) {
  std::vector<int> others(Ranks - 1);
  std::generate(others.begin(), others.end(),
                [&, rank = OwnRank]() mutable { return ++rank % Ranks; });
  return Exchange(std::move(outgoing), others);
}

} // namespace cudaflow
