#pragma once

#include <cstddef>
#include <string>

namespace cudaflow {

/// The cores' worth of time that the process may use, rounded up. Tests give a `root` for /proc
/// and /sys.
int CpuQuota(const std::string& root = {});

/// The machine's memory, or the container's limit if that is lower.
std::size_t TotalHostBytes();

/// What this process can still use before it swaps or is killed.
std::size_t AvailableHostBytes();

} // namespace cudaflow
