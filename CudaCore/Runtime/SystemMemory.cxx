#include "Runtime/SystemMemory.h"

#include "Base/Config.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>

#include <sys/resource.h>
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

/// The tightest of some caps on this process.
struct Headroom {
  void Tighten(std::size_t limit, std::size_t used) {
    Limit = std::min(Limit, limit);
    Free = std::min(Free, limit - std::min(limit, used));
  }

  std::size_t Limit = Unlimited;
  std::size_t Free = Unlimited;
};

/// Every control group from this process's up, as Docker and Slurm set them, in version 1 or 2.
void TightenByControlGroups(Headroom& room) {
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const bool isV2 = line.rfind("0::/", 0) == 0;
    if (!isV2 && line.find(":memory:/") == std::string::npos) {
      continue;
    }
    for (std::string path = line.substr(line.find('/'));; path.erase(path.rfind('/'))) {
      const std::string folder = (isV2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory") + path;
      if (const auto limit =
              ReadNumber(folder + (isV2 ? "/memory.max" : "/memory.limit_in_bytes"))) {
        room.Tighten(*limit,
                     ReadNumber(folder + "/memory.stat", isV2 ? "anon" : "total_rss").value_or(0));
      }
      if (path.empty()) {
        break;
      }
    }
  }
}

/// As `ulimit -v` and `ulimit -d` set them.
void TightenByResourceLimits(Headroom& room) {
  for (const auto& [resource, usage] :
       {std::pair{RLIMIT_AS, "VmSize:"}, {RLIMIT_DATA, "VmData:"}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
      room.Tighten(limit.rlim_cur, ReadNumber("/proc/self/status", usage).value_or(0) * KiB);
    }
  }
}

Headroom ReadCaps() {
  Headroom room;
  TightenByControlGroups(room);
  TightenByResourceLimits(room);
  return room;
}

} // namespace

std::size_t TotalHostBytes() {
  static const std::size_t total = std::min(
      static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)), ReadCaps().Limit);
  return total;
}

std::size_t AvailableHostBytes() {
  const auto kibibytes = ReadNumber("/proc/meminfo", "MemAvailable:");
  return std::min(kibibytes ? *kibibytes * KiB : TotalHostBytes(), ReadCaps().Free);
}

} // namespace cudaflow
