#include "Runtime/Placement.h"

#include <sched.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <string_view>

namespace cudaflow {
namespace {

std::atomic<const Placement*> Found{nullptr};

Seat OwnSeat() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  Seat seat{std::hash<std::string_view>()(name.data()), {}};
  cpu_set_t cores;
  CPU_ZERO(&cores);
  sched_getaffinity(0, sizeof(cores), &cores);
  for (std::size_t core = 0; core < seat.Cores.size(); ++core) {
    seat.Cores[core] = CPU_ISSET(core, &cores) != 0;
  }
  return seat;
}

} // namespace

Placement Placement::Among(const std::vector<Seat>& seats, int rank) {
  const Seat& own = seats[rank];
  Placement placement{0, 0, 0};
  int rivals = 0;
  for (int other = 0; other < static_cast<int>(seats.size()); ++other) {
    if (seats[other].Host == own.Host) {
      placement.RankOnNode += other < rank ? 1 : 0;
      ++placement.RanksOnNode;
      rivals += (seats[other].Cores & own.Cores).any() ? 1 : 0;
    }
  }
  placement.Threads = Max(1, static_cast<int>(own.Cores.count()) / Max(1, rivals));
  return placement;
}

void FindPlacement(Team& team) {
  if (team.IsAlone() || Found != nullptr) {
    return;
  }
  std::vector<Seat> seats;
  for (const std::vector<Seat>& list : team.GatherLists(std::vector{OwnSeat()})) {
    seats.push_back(list.front());
  }
  static Placement placement = Placement::Among(seats, team.Rank());
  if (std::getenv("OMP_NUM_THREADS") != nullptr) {
    placement.Threads = 0; // the user has chosen
  }
  Found = &placement;
}

Placement GetPlacement() {
  const Placement* found = Found;
  return found != nullptr ? *found : Placement{};
}

} // namespace cudaflow
