#include "Runtime/Placement.h"

#include <atomic>

namespace cudaflow {
namespace {

std::atomic<const Placement*> Found{nullptr};

RankLocation OwnLocation() {
  return {std::hash<std::string>()(HostName()), AllowedCores(), CpuQuota()};
}

} // namespace

Placement Placement::Among(const std::vector<RankLocation>& locations, int rank) {
  const RankLocation& own = locations[rank];
  Placement placement{0, 0, 0};
  int rivals = 0;
  for (int other = 0; other < static_cast<int>(locations.size()); ++other) {
    if (locations[other].Host == own.Host) {
      placement.RankOnNode += other < rank ? 1 : 0;
      ++placement.RanksOnNode;
      rivals += (locations[other].Cores & own.Cores).any() ? 1 : 0;
    }
  }
  const int cores = static_cast<int>(own.Cores.count()) / Max(1, rivals);
  placement.Threads = Max(1, Min(cores, own.Quota / placement.RanksOnNode));
  return placement;
}

void FindPlacement(Communicator& comm) {
  if (comm.IsSerial() || Found != nullptr) {
    return;
  }
  std::vector<RankLocation> locations;
  for (const std::vector<RankLocation>& list : comm.AllGatherLists(std::vector{OwnLocation()})) {
    locations.push_back(list.front());
  }
  static const Placement placement = Placement::Among(locations, comm.Rank());
  Found = &placement;
}

Placement GetPlacement() {
  static const Placement alone = Placement::Among({OwnLocation()}, 0);
  const Placement* found = Found;
  return found != nullptr ? *found : alone;
}

} // namespace cudaflow
