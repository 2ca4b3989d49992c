#include "Runtime/ThreadPool.h"

#include "Base/Math.h"
#include "Runtime/Placement.h"

#include <omp.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <vector>

namespace cudaflow {

struct TaskGroup::State {
  /// Returns false if none was left.
  bool RunSome(const std::function<void()>& between = {}) {
    const Index first = Next.fetch_add(Grain);
    const Index end = Min(Count, first + Grain);
    try {
      for (Index i = first; i < end && !IsCancelled; ++i) {
        Task(i);
        if (between) {
          between();
        }
      }
    } catch (...) {
      if (!IsCancelled.exchange(true)) {
        Failure = std::current_exception();
      }
    }
    Ended += Max<Index>(0, end - first);
    return first < Count;
  }

  std::function<void(Index)> Task;
  Index Count = 0;
  Index Grain = 1;
  int Workers = 0;
  bool IsUrgent = true;
  std::exception_ptr Failure;
  std::atomic<bool> IsCancelled{false};
  alignas(64) std::atomic<Index> Next{0};
  std::atomic<Index> Ended{0};
};

namespace {

using Clock = std::chrono::steady_clock;
using SharedState = std::shared_ptr<TaskGroup::State>;

class ThreadPool {
public:
  /// Never destroyed, as its threads never end.
  static ThreadPool& Get() {
    static ThreadPool* pool = [] {
      // A forked child, as Python's multiprocessing makes, has none of its parent's threads.
      RunInForkedChildren([] { pool = new ThreadPool; });
      return new ThreadPool;
    }();
    return *pool;
  }

  void Add(const SharedState& group) {
    {
      const std::lock_guard lock(Mutex);
      for (; Started < group->Workers; ++Started) {
        std::thread(&ThreadPool::Work, this, Started).detach();
      }
      Groups.insert(group->IsUrgent ? Groups.begin() : Groups.end(), group);
      ++Additions;
    }
    Added.notify_one(); // which wakes the others, as that takes time that the caller needs
  }

  void Remove(const SharedState& group) {
    const std::lock_guard lock(Mutex);
    Groups.erase(std::remove(Groups.begin(), Groups.end(), group), Groups.end());
  }

private:
  void Work(int worker) {
    UseAllowedCores();
    for (;;) {
      const unsigned seen = Additions;
      if (const SharedState group = Find(worker)) {
        while (group->RunSome() && (group->IsUrgent || Additions == seen)) {
        }
      } else {
        WaitForAddition(seen);
      }
    }
  }

  SharedState Find(int worker) {
    while (!Mutex.try_lock()) { // all come at once, and to sleep here would take longer
      std::this_thread::yield();
    }
    const std::lock_guard lock(Mutex, std::adopt_lock);
    const auto found = std::find_if(Groups.begin(), Groups.end(), [&](const SharedState& group) {
      return worker < group->Workers && group->Next < group->Count;
    });
    return found != Groups.end() ? *found : nullptr;
  }

  void WaitForAddition(unsigned seen) {
    // An update's next loop is never far off, and waking a thread is slow.
    const auto end = Clock::now() + std::chrono::milliseconds(5);
    while (Additions == seen && Clock::now() < end) {
      std::this_thread::yield();
    }
    if (Additions == seen) {
      std::unique_lock lock(Mutex);
      Added.wait(lock, [&] { return Additions != seen; });
      lock.unlock();
      Added.notify_all();
    }
  }

  std::mutex Mutex;
  std::condition_variable Added;
  std::vector<SharedState> Groups; // the most urgent first
  int Started = 0;
  alignas(64) std::atomic<unsigned> Additions{0};
};

void WaitForStartedTasks(const TaskGroup::State& group) {
  // To yield at once would give the core away for a whole time slice.
  const auto patience = Clock::now() + std::chrono::microseconds(300);
  while (group.Ended < group.Count) {
    if (Clock::now() > patience) {
      std::this_thread::yield();
    }
  }
}

} // namespace

int CpuThreads() {
  static const bool userHasChosen = std::getenv("OMP_NUM_THREADS") != nullptr;
  return userHasChosen ? omp_get_max_threads() : Min(GetPlacement().Threads, omp_get_max_threads());
}

TaskGroup::TaskGroup(Index count, std::function<void(Index)> task, Priority priority)
    : Shared(std::make_shared<State>()) {
  const int threads = CpuThreads();
  Shared->Task = std::move(task);
  Shared->Count = count;
  Shared->IsUrgent = priority == Priority::Normal;
  // Runs of neighbouring tasks keep a thread's reads sequential, and its fresh pages its own.
  Shared->Grain = Shared->IsUrgent ? Clamp<Index>(count / (Index{8} * threads), 1, 32) : 1;
  Shared->Workers = static_cast<int>(Min<Index>(threads - 1, count));
  ThreadPool::Get().Add(Shared);
}

TaskGroup::~TaskGroup() {
  Shared->IsCancelled = true;
  while (Shared->RunSome()) {
  }
  WaitForStartedTasks(*Shared);
  ThreadPool::Get().Remove(Shared);
}

void TaskGroup::Wait(const std::function<void()>& between) {
  while (Shared->RunSome(between)) {
  }
  WaitForStartedTasks(*Shared);
  if (Shared->Failure) {
    std::rethrow_exception(Shared->Failure);
  }
}

} // namespace cudaflow
