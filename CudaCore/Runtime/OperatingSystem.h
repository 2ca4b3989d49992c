#pragma once

#include <bitset>
#include <cstddef>
#include <string>

// Every call that standard C++ lacks is behind this header. A port to a system other than Linux
// needs another OperatingSystem.cxx.

namespace cudaflow {

using CoreSet = std::bitset<1024>;

/// The cores that the process may use.
CoreSet AllowedCores();

/// Lets the calling thread run on all of those.
void UseAllowedCores();

/// The cores' worth of time that the process may use, rounded up. Tests give a `root` for /proc
/// and /sys.
int CpuQuota(const std::string& root = {});

/// The machine's memory, or the container's limit if that is lower.
std::size_t TotalHostBytes();

/// What this process can still use before it swaps or is killed.
std::size_t AvailableHostBytes();

/// Whole pages, huge where they can be, which cost nothing until they are written. Null if refused.
void* MapPages(std::size_t bytes);
/// Resizes such a block without a copy, which may move it. Null if refused, and it then stays.
void* RemapPages(void* memory, std::size_t bytes, std::size_t newBytes);
void UnmapPages(void* memory, std::size_t bytes);

std::string HostName();

/// The action is run in each child that the process forks from now on.
void RunInForkedChildren(void (*action)());

/// A function of a shared library or of one that it needs. Null if there is none.
void* LibraryFunction(const char* library, const char* name);

/// A function of NVIDIA's driver, or null if that is not installed. This does not start CUDA.
void* DriverFunction(const char* name);

} // namespace cudaflow
