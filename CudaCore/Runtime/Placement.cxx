#include "Runtime/Placement.h"
#include "Runtime/SystemLimits.h"

#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <omp.h>
#include <string_view>

namespace cudaflow {
namespace {

std::atomic<const Placement*> Found{nullptr};

/// With OMP_PROC_BIND or OMP_PLACES, OpenMP binds the first thread to one place as it is loaded,
/// and new threads inherit that. Only its places still tell which cores the process was given.
cpu_set_t AllowedCores() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  sched_getaffinity(getpid(), sizeof(cores), &cores);
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> members(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, members.data());
    for (const int core : members) {
      CPU_SET(core, &cores);
    }
  }
  return cores;
}

RankLocation OwnLocation() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  RankLocation location{std::hash<std::string_view>()(name.data()), {}, CpuQuota()};
  const cpu_set_t cores = AllowedCores();
  for (std::size_t core = 0; core < location.Cores.size(); ++core) {
    location.Cores[core] = CPU_ISSET(core, &cores) != 0;
  }
  return location;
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

void UseAllowedCores() {
  const cpu_set_t cores = AllowedCores();
  sched_setaffinity(0, sizeof(cores), &cores);
}

} // namespace cudaflow
