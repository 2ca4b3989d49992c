#pragma once

#include "Runtime/Team.h"

#include <bitset>

namespace cudaflow {

/// Where a rank runs.
struct Seat {
  std::size_t Host = 0;
  /// Those that it may use.
  std::bitset<1024> Cores;
};

/// A rank's part of the machine that it shares with others.
struct Placement {
  static Placement Among(const std::vector<Seat>& seats, int rank);

  int RankOnNode = 0;
  int RanksOnNode = 1;
  /// 0 for all that there are.
  int Threads = 0;
};

/// Finds this process's placement, the first time that it is in a team.
void FindPlacement(Team& team);
Placement GetPlacement();

} // namespace cudaflow
