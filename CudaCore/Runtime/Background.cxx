#include "Runtime/Background.h"

#include <cstdlib>
#include <list>
#include <mutex>

namespace cudaflow {
namespace {

struct Tasks {
  std::mutex Mutex;
  std::list<std::shared_future<void>> Started;
};

Tasks& TheTasks() {
  static auto* tasks = new Tasks;
  return *tasks;
}

void WaitForAll() {
  const std::lock_guard lock(TheTasks().Mutex);
  for (const auto& task : TheTasks().Started) {
    task.wait();
  }
}

} // namespace

std::shared_future<void> RunInBackground(std::function<void()> task) {
  Tasks& tasks = TheTasks();
  const std::lock_guard lock(tasks.Mutex);
  tasks.Started.remove_if([](const auto& started) {
    return started.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  if (tasks.Started.empty()) {
    std::atexit(WaitForAll); // anew, so that it runs before any that CUDA has added since
  }
  return tasks.Started.emplace_back(std::async(std::launch::async, std::move(task)));
}

} // namespace cudaflow
