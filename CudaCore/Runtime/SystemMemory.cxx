#include "Runtime/SystemMemory.h"

#include "Base/Config.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

#include <unistd.h>

namespace cudaflow {
namespace {

constexpr std::size_t Unlimited = std::numeric_limits<std::size_t>::max();

/// The number after `key` in a file of words; with no key, the first word.
std::optional<std::size_t> ReadNumber(const std::string& path, const std::string& key = {}) {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) {
  }
  std::size_t number = 0;
  return file >> number ? std::optional(number) : std::nullopt;
}

struct ControlGroupRoom {
  std::size_t Limit = Unlimited;
  std::size_t Free = Unlimited;
};

/// The tightest cgroup v2 limit above this process, as Docker and Slurm set them.
ControlGroupRoom ReadControlGroups() {
  std::ifstream groups("/proc/self/cgroup");
  std::string path;
  for (std::string line; std::getline(groups, line);) {
    if (line.rfind("0::/", 0) == 0) {
      path = line.substr(3);
    }
  }
  ControlGroupRoom room;
  for (;; path.erase(path.rfind('/'))) {
    const std::string folder = "/sys/fs/cgroup" + path;
    if (const auto limit = ReadNumber(folder + "/memory.max")) {
      const std::size_t used = ReadNumber(folder + "/memory.stat", "anon").value_or(0);
      room.Limit = std::min(room.Limit, *limit);
      room.Free = std::min(room.Free, *limit - std::min(*limit, used));
    }
    if (path.empty()) {
      return room;
    }
  }
}

} // namespace

std::size_t TotalHostBytes() {
  static const std::size_t total =
      std::min(static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)),
               ReadControlGroups().Limit);
  return total;
}

std::size_t AvailableHostBytes() {
  const auto kibibytes = ReadNumber("/proc/meminfo", "MemAvailable:");
  return std::min(kibibytes ? *kibibytes * KiB : TotalHostBytes(), ReadControlGroups().Free);
}

} // namespace cudaflow
