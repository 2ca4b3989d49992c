#pragma once

#include "Base/Math.h"
#include "Runtime/HostPool.h"

#include <algorithm>
#include <array>
#include <exception>
#include <functional>
#include <optional>
#include <vector>

namespace cudaflow {

/// Bytes for other ranks. They start uninitialised, and copies share them.
class Message {
public:
  Message() = default;
  explicit Message(std::size_t bytes)
      : Memory(host_pool::Allocate(bytes), host_pool::Free), Size(bytes) {}

  template <class T>
  explicit Message(const std::vector<T>& values) : Message(values.size() * sizeof(T)) {
    std::copy(values.begin(), values.end(), As<T>());
  }

  std::size_t Bytes() const { return Size; }

  template <class T>
  T* As() const {
    return static_cast<T*>(Memory.get());
  }

  template <class T>
  Index Count() const {
    return static_cast<Index>(Size / sizeof(T));
  }

private:
  std::shared_ptr<void> Memory;
  std::size_t Size = 0;
};

/// What carries bytes between ranks: MPI, or threads in a test.
class CommunicatorBackend {
public:
  virtual ~CommunicatorBackend() = default;
  virtual int Rank() const = 0;
  virtual int Size() const = 0;
  /// Every rank gives as many bytes, and gets all of them in the order of the ranks.
  virtual void AllGather(const void* mine, void* all, std::size_t bytes) = 0;
  /// Does not block. Messages arrive in order, and so does the lack of one, which means an error.
  virtual void Send(int to, std::optional<Message> message) = 0;
  virtual std::optional<Message> Receive(int from) = 0;
};

/// What one rank has sent. An all-gather counts as one message to each of the others.
struct Traffic {
  double Bytes = 0;
  double Messages = 0;
};

/// The ranks that run one update. All make the same collective calls in the same order, inside
/// RunCollectively.
///
/// An exception on one rank is thrown on all. Collective calls carry an error flag, and a rank that
/// fails also sends an error message to each of the others, in case they are waiting for its data.
class Communicator {
public:
  /// With no backend it has one rank.
  explicit Communicator(CommunicatorBackend* backend = nullptr);

  int Rank() const { return OwnRank; }
  int Size() const { return Ranks; }
  bool IsSerial() const { return Ranks == 1; }
  const Traffic& Sent() const { return Total; }

  /// Calls `work`. If that throws on any rank, this throws the same on all. Calls may nest.
  void RunCollectively(const std::function<void()>& work);
  /// Lets the ranks go on after RunCollectively has thrown.
  void ClearError() { State = Status::Running; }

  /// Between two ranks, and unseen by the others. Send does not block.
  void Send(int to, Message message);
  Message Receive(int from);

  /// Sends `outgoing[r]` to each of the neighbours, which must name this rank too, and returns what
  /// they have sent by rank. This rank's own message passes through.
  std::vector<Message> Exchange(std::vector<Message> outgoing, const std::vector<int>& neighbours);
  /// The same with every rank.
  std::vector<Message> AllToAll(std::vector<Message> outgoing);

  void Barrier() { AllGatherChecked(nullptr, nullptr, 0); }

  template <class T>
  std::vector<T> AllGather(const T& mine) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= sizeof(Packet::Data));
    std::vector<T> all(Ranks, mine);
    AllGatherChecked(&mine, all.data(), sizeof(T));
    return all;
  }

  template <class T>
  std::vector<std::vector<T>> AllGatherLists(const std::vector<T>& mine) {
    std::vector<std::vector<T>> lists;
    for (const Message& list : AllToAll(std::vector(Ranks, Message(mine)))) {
      lists.emplace_back(list.As<T>(), list.As<T>() + list.Count<T>());
    }
    return lists;
  }

  /// The result of a reduction (see Body.h) over all ranks, with the same bits on each.
  template <class T>
  T AllReduce(const T& mine) {
    if (IsSerial()) {
      return mine;
    }
    T total;
    for (const T& part : AllGather(mine)) {
      total.Merge(part);
    }
    return total;
  }

  Index Sum(Index mine);
  Index Maximum(Index mine);
  bool Any(bool mine) { return Sum(mine ? 1 : 0) > 0; }

private:
  enum class Status : std::uint8_t { Running, SawErrorFlag, HasThrown };

  struct Packet {
    std::array<char, 120> Data;
    Index HasFailed;
  };

  void AllGatherChecked(const void* mine, void* all, std::size_t bytes);
  void AllGatherBytes(const void* mine, void* all, std::size_t bytes);
  [[noreturn]] void ThrowOnAllRanks(const std::exception_ptr& failure);

  CommunicatorBackend* Backend;
  int OwnRank;
  int Ranks;
  Status State = Status::Running;
  /// The rank whose error message has been received, if any.
  int FailedRank = -1;
  Traffic Total;
};

/// The first of a rank's even share of some items. Its last comes before the next rank's first.
inline Index FirstOfShare(Index items, int rank, int ranks) {
  return items / ranks * rank + Min<Index>(rank, items % ranks);
}

/// This rank's even share of some items.
struct RankShare {
  RankShare(Index items, const Communicator& comm)
      : First(FirstOfShare(items, comm.Rank(), comm.Size())),
        Count(FirstOfShare(items, comm.Rank() + 1, comm.Size()) - First) {}

  Index First;
  Index Count;
};

} // namespace cudaflow
