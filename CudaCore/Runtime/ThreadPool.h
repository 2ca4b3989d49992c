#pragma once

#include "Base/Config.h"

#include <atomic>
#include <functional>
#include <memory>

namespace cudaflow {

/// OMP_NUM_THREADS if that is set, and otherwise this process's share of the cores.
int CpuThreads();

/// Runs `task(0)` to `task(count - 1)` on the pool's threads, and on the one that waits for them.
///
/// A parallel loop of OpenMP ends only once every thread has reached its barrier, which on a busy
/// machine takes a time slice. Here a thread that comes late finds nothing left, and holds nobody
/// up.
class TaskGroup {
public:
  enum class Priority : std::uint8_t { Normal, WhenIdle };

  TaskGroup(Index count, std::function<void(Index)> task, Priority priority = Priority::Normal);
  TaskGroup(const TaskGroup&) = delete;
  TaskGroup& operator=(const TaskGroup&) = delete;
  /// Skips the tasks that have not started, and waits for the others.
  ~TaskGroup();

  /// Calls `between` after each task of this thread. Throws what that, or a task, has thrown.
  void Wait(const std::function<void()>& between = {});

  struct State;

private:
  std::shared_ptr<State> Shared;
};

} // namespace cudaflow
