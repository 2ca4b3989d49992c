#pragma once

#include <cstddef>

namespace cudaflow {

/// The machine's memory, or the container's limit if that is lower.
std::size_t TotalHostBytes();

/// What this process can still use before it swaps or is killed.
std::size_t AvailableHostBytes();

} // namespace cudaflow
