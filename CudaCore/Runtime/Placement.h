#pragma once

#include "Runtime/Communicator.h"
#include "Runtime/OperatingSystem.h"

#include <limits>

namespace cudaflow {

/// Where a rank runs.
struct RankLocation {
  std::size_t Host = 0;
  /// Those that it may use.
  CoreSet Cores;
  /// How many cores' worth of time its control group allows.
  int Quota = std::numeric_limits<int>::max();
};

/// A rank's part of the machine that it shares with others.
struct Placement {
  static Placement Among(const std::vector<RankLocation>& locations, int rank);

  int RankOnNode = 0;
  int RanksOnNode = 1;
  int Threads = 1;
};

/// Finds this process's placement, the first time that it runs on several ranks.
void FindPlacement(Communicator& comm);
Placement GetPlacement();

} // namespace cudaflow
