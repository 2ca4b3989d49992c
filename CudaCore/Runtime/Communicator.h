#pragma once

#include "Base/Math.h"
#include "Runtime/HostPool.h"

#include <algorithm>
#include <array>
#include <exception>
#include <functional>
#include <type_traits>
#include <vector>

namespace cudaflow {

/// What carries bytes between ranks: MPI, or threads in a test.
class CommunicatorBackend {
public:
  virtual ~CommunicatorBackend() = default;

  virtual int Rank() const = 0;
  virtual int Size() const = 0;
  /// Every rank gives as many bytes, and gets all of them in the order of the ranks.
  virtual void AllGather(const void* mine, void* all, std::size_t bytes) = 0;
  /// May wait until the other side receives.
  virtual void Send(int to, const void* data, std::size_t bytes) = 0;
  virtual void Receive(int from, void* data, std::size_t bytes) = 0;
};

/// Bytes for another rank. They start uninitialised.
class Message {
public:
  Message() = default;
  explicit Message(std::size_t bytes) : Memory(host_pool::Allocate(bytes)), Size(bytes) {}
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
  HostMemory Memory;
  std::size_t Size = 0;
};

/// What one rank has sent. A gather counts as one message to each of the others.
struct Traffic {
  double Bytes = 0;
  double Messages = 0;
};

/// The ranks that run one update. All must make the same calls in the same order, inside
/// RunCollectively.
///
/// Every call starts with a roll call, which a rank that has failed answers from its handler. So
/// wherever the others are, they stop at their next call, and none waits for ever.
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
  /// Lets the comm go on after RunCollectively has thrown.
  void ClearError() { State = Health::Working; }

  /// Returns once every rank has got this far.
  void Barrier() { RollCall(nullptr, nullptr, 0); }

  template <class T>
  std::vector<T> AllGather(const T& mine) {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= AnswerBytes);
    std::vector<T> all(Ranks);
    RollCall(&mine, all.data(), sizeof(T));
    return all;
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
  Index Minimum(Index mine);
  Index Maximum(Index mine) { return -Minimum(-mine); }
  bool Any(bool mine) { return Sum(mine ? 1 : 0) > 0; }

  /// `outgoing[r]` goes to rank r. Returns what each has sent here.
  std::vector<Message> Exchange(std::vector<Message> outgoing);
  /// As Exchange, if the sizes of what will come are known.
  std::vector<Message> Exchange(std::vector<Message> outgoing,
                                const std::vector<std::size_t>& incomingBytes);

  /// Every rank's list.
  template <class T>
  std::vector<std::vector<T>> AllGatherLists(const std::vector<T>& mine) {
    std::vector<std::vector<T>> lists;
    for (const Message& list : Broadcast(Message(mine))) {
      lists.emplace_back(list.As<T>(), list.As<T>() + list.Count<T>());
    }
    return lists;
  }

private:
  enum class Health : std::uint8_t { Working, Stopped, Settled };
  static constexpr std::size_t AnswerBytes = 120;
  struct Answer {
    std::array<char, AnswerBytes> Data;
    Index HasFailed;
  };

  void RollCall(const void* mine, void* all, std::size_t bytes);
  void AllGather(const void* mine, void* all, std::size_t bytes);
  std::vector<Message> Broadcast(Message mine);
  std::vector<Message> Deliver(const std::function<const Message&(int)>& outgoing,
                               const std::vector<std::size_t>& incomingBytes);
  [[noreturn]] void Settle(const std::exception_ptr& failure);

  CommunicatorBackend* Wires;
  int OwnRank;
  int Ranks;
  Health State = Health::Working;
  std::vector<Answer> Answers;
  Traffic Total;
};

/// The first of a rank's even share of some items. Its last comes before the next rank's first.
inline Index FirstOfShare(Index items, int rank, int ranks) {
  return items / ranks * rank + Min<Index>(rank, items % ranks);
}

} // namespace cudaflow
