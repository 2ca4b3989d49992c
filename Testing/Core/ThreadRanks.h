#pragma once

#include "Runtime/Communicator.h"

#include <gtest/gtest.h>

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

namespace cudaflow {

/// Threads that stand in for MPI ranks.
class ThreadRanks {
public:
  /// Calls `work(comm)` inside RunCollectively on each rank, and returns what each threw.
  static std::vector<std::exception_ptr> Run(int ranks,
                                             const std::function<void(Communicator&)>& work) {
    ThreadRanks world;
    std::vector<std::exception_ptr> failures(ranks);
    std::vector<std::thread> threads;
    threads.reserve(ranks);
    for (int rank = 0; rank < ranks; ++rank) {
      threads.emplace_back([&, rank] {
        Backend backend(world, rank, ranks);
        Communicator comm(&backend);
        try {
          comm.RunCollectively([&] { work(comm); });
        } catch (...) {
          failures[rank] = std::current_exception();
        }
      });
    }
    for (std::thread& thread : threads) {
      thread.join();
    }
    for (const auto& [route, messages] : world.Queues) {
      EXPECT_TRUE(messages.empty()) << "rank " << route[1] << " left messages unread";
    }
    return failures;
  }

private:
  /// From, to, and 1 for collective calls.
  using Route = std::array<int, 3>;

  class Backend final : public CommunicatorBackend {
  public:
    Backend(ThreadRanks& world, int rank, int ranks) : World(world), Own(rank), Ranks(ranks) {}

    int Rank() const override { return Own; }
    int Size() const override { return Ranks; }

    void AllGather(const void* mine, void* all, std::size_t bytes) override {
      const Message message(bytes);
      std::copy_n(static_cast<const char*>(mine), bytes, message.As<char>());
      for (int rank = 0; rank < Ranks; ++rank) {
        World.Push({Own, rank, 1}, message);
      }
      for (int rank = 0; rank < Ranks; ++rank) {
        const Message part = World.Pop({rank, Own, 1}).value_or(Message());
        if (part.Bytes() != bytes) {
          std::abort(); // the ranks are out of step, and would hang
        }
        std::copy_n(part.As<char>(), bytes, static_cast<char*>(all) + rank * bytes);
      }
    }

    void Send(int to, std::optional<Message> message) override {
      World.Push({Own, to, 0}, std::move(message));
    }

    std::optional<Message> Receive(int from) override { return World.Pop({from, Own, 0}); }

  private:
    ThreadRanks& World;
    int Own;
    int Ranks;
  };

  void Push(const Route& route, std::optional<Message> message) {
    const std::lock_guard lock(Mutex);
    Queues[route].push_back(std::move(message));
    Changed.notify_all();
  }

  std::optional<Message> Pop(const Route& route) {
    std::unique_lock lock(Mutex);
    Changed.wait(lock, [&] { return !Queues[route].empty(); });
    std::optional<Message> message = std::move(Queues[route].front());
    Queues[route].pop_front();
    return message;
  }

  std::mutex Mutex;
  std::condition_variable Changed;
  std::map<Route, std::deque<std::optional<Message>>> Queues;
};

} // namespace cudaflow
