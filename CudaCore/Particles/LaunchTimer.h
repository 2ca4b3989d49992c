#pragma once

#include "Runtime/Context.h"

namespace cudaflow {

/// Sizes a GPU's long launches by the speed of the last one, since an abort is seen only between
/// them and cards differ a hundredfold in double precision. The CPU's threads look for themselves.
class LaunchTimer {
public:
  /// Call as a launch of this many steps in all is queued.
  void Begin(Index steps) {
    LastSteps = static_cast<double>(steps);
    Start = Clock::now();
  }

  /// How many steps each item may take in the next launch. The last one must have ended.
  int MostSteps(const Context& context, Index items) const {
    constexpr double launchSeconds = 0.06;
    constexpr double firstSteps = 1 << 25;
    const double seconds = std::chrono::duration<double>(Clock::now() - Start).count();
    const double steps = LastSteps > 0 ? LastSteps * launchSeconds / seconds : firstSteps;
    return static_cast<int>(
        Clamp(context.OnGpu() ? steps / static_cast<double>(items) : Infinity, 4.0, 1e6));
  }

private:
  using Clock = std::chrono::steady_clock;

  double LastSteps = 0;
  Clock::time_point Start;
};

} // namespace cudaflow
