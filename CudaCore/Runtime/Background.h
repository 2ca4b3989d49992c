#pragma once

#include <functional>
#include <future>

namespace cudaflow {

/// Runs a call into the driver that is slow and cannot be interrupted on a thread of its own, so
/// that an abort need not wait for it. The process does wait for it at exit.
std::shared_future<void> RunInBackground(std::function<void()> task);

} // namespace cudaflow
