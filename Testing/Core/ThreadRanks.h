#pragma once

#include "Runtime/Communicator.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace cudaflow {

/// Threads that stand in for MPI ranks. A send waits until it is received, as a large one does
/// there.
class ThreadRanks {
public:
  /// Calls `work(comm)` inside RunCollectively on each rank, and returns what each threw.
  static std::vector<std::exception_ptr> Run(int ranks,
                                             const std::function<void(Communicator&)>& work) {
    ThreadRanks wires;
    std::vector<std::exception_ptr> failures(ranks);
    std::vector<std::thread> threads;
    threads.reserve(ranks);
    for (int rank = 0; rank < ranks; ++rank) {
      threads.emplace_back([&, rank] {
        End end(wires, rank, ranks);
        Communicator comm(&end);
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
    return failures;
  }

private:
  class End final : public CommunicatorBackend {
  public:
    End(ThreadRanks& wires, int rank, int ranks) : Wires(wires), Own(rank), Ranks(ranks) {}

    int Rank() const override { return Own; }
    int Size() const override { return Ranks; }

    void AllGather(const void* mine, void* all, std::size_t bytes) override {
      if (Own > 0) {
        Send(0, mine, bytes);
        Receive(0, all, Ranks * bytes);
        return;
      }
      std::copy_n(static_cast<const char*>(mine), bytes, static_cast<char*>(all));
      for (int rank = 1; rank < Ranks; ++rank) {
        Receive(rank, static_cast<char*>(all) + rank * bytes, bytes);
      }
      for (int rank = 1; rank < Ranks; ++rank) {
        Send(rank, all, Ranks * bytes);
      }
    }

    void Send(int to, const void* data, std::size_t bytes) override {
      std::unique_lock lock(Wires.Mutex);
      Wires.Posted[{Own, to}] = {static_cast<const char*>(data), bytes};
      Wires.Changed.notify_all();
      Wires.Changed.wait(lock, [&] { return Wires.Posted.count({Own, to}) == 0; });
    }

    void Receive(int from, void* data, std::size_t bytes) override {
      std::unique_lock lock(Wires.Mutex);
      Wires.Changed.wait(lock, [&] { return Wires.Posted.count({from, Own}) != 0; });
      const auto [sent, size] = Wires.Posted.extract({from, Own}).mapped();
      if (size != bytes) {
        std::abort(); // the ranks are out of step, and would hang
      }
      std::copy_n(sent, bytes, static_cast<char*>(data));
      Wires.Changed.notify_all();
    }

  private:
    ThreadRanks& Wires;
    int Own;
    int Ranks;
  };

  std::mutex Mutex;
  std::condition_variable Changed;
  std::map<std::pair<int, int>, std::pair<const char*, std::size_t>> Posted;
};

} // namespace cudaflow
