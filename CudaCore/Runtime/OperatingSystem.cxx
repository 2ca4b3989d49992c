#include "Runtime/OperatingSystem.h"

#include "Base/Config.h"
#include "Base/Error.h"

#include <dlfcn.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <limits>
#include <optional>
#include <vector>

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

/// The folders of this process's control group and of all above it, as Docker and Slurm set them:
/// those of version 2, and those of one controller of version 1.
std::vector<std::string> ControlGroups(const std::string& controller,
                                       const std::string& root = {}) {
  std::vector<std::string> folders;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string id, names, path; std::getline(groups, id, ':') &&
                                    std::getline(groups, names, ':') &&
                                    std::getline(groups, path);) {
    if (names.empty() ||
        Concat(',', names, ',').find(Concat(',', controller, ',')) != std::string::npos) {
      for (;; path.erase(path.rfind('/'))) {
        folders.push_back(Concat(root, "/sys/fs/cgroup/", names, path));
        if (path.find('/') == std::string::npos) {
          break;
        }
      }
    }
  }
  return folders;
}

void TightenByControlGroups(Headroom& room) {
  for (const std::string& folder : ControlGroups("memory")) {
    for (const auto& [file, usage] :
         {std::pair{"/memory.max", "anon"}, {"/memory.limit_in_bytes", "total_rss"}}) {
      if (const auto limit = ReadNumber(folder + file)) {
        room.Tighten(*limit, ReadNumber(folder + "/memory.stat", usage).value_or(0));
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

/// With OMP_PROC_BIND or OMP_PLACES, OpenMP binds the first thread to one place as it is loaded,
/// and new threads inherit that. Only its places still tell which cores the process was given.
cpu_set_t AffinityOfProcess() {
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

} // namespace

CoreSet AllowedCores() {
  const cpu_set_t affinity = AffinityOfProcess();
  CoreSet cores;
  for (std::size_t core = 0; core < cores.size(); ++core) {
    cores[core] = CPU_ISSET(core, &affinity) != 0;
  }
  return cores;
}

void UseAllowedCores() {
  const cpu_set_t affinity = AffinityOfProcess();
  sched_setaffinity(0, sizeof(affinity), &affinity);
}

int CpuQuota(const std::string& root) {
  double cores = std::numeric_limits<int>::max();
  for (const std::string& folder : ControlGroups("cpu", root)) {
    double quota = 0; // stays so for "max", and version 1 has -1 for that
    double period = 0;
    std::ifstream(folder + "/cpu.max") >> quota >> period;
    std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
    std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    cores = quota > 0 && period > 0 ? std::min(cores, std::ceil(quota / period)) : cores;
  }
  return static_cast<int>(cores);
}

std::size_t TotalHostBytes() {
  static const std::size_t total = std::min(
      static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)), ReadCaps().Limit);
  return total;
}

std::size_t AvailableHostBytes() {
  const auto kibibytes = ReadNumber("/proc/meminfo", "MemAvailable:");
  return std::min(kibibytes ? *kibibytes * KiB : TotalHostBytes(), ReadCaps().Free);
}

void* MapPages(std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) {
    return nullptr;
  }
  madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

void* RemapPages(void* memory, std::size_t bytes, std::size_t newBytes) {
  void* moved = mremap(memory, bytes, newBytes, MREMAP_MAYMOVE);
  return moved != MAP_FAILED ? moved : nullptr;
}

void UnmapPages(void* memory, std::size_t bytes) {
  munmap(memory, bytes);
}

std::string HostName() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

void RunInForkedChildren(void (*action)()) {
  pthread_atfork(nullptr, nullptr, action);
}

void* LibraryFunction(const char* library, const char* name) {
  void* loaded = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
  return loaded != nullptr ? dlsym(loaded, name) : nullptr;
}

void* DriverFunction(const char* name) {
  static void* const library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_LOCAL);
  return library != nullptr ? dlsym(library, name) : nullptr;
}

} // namespace cudaflow
