#pragma once

#include <cstdint>

/// Makes the GPU seem to fail, so that tests can follow every way out of a run.
namespace cudaflow::fault_injection {

enum class Fault : std::uint8_t { None = 0, OutOfMemory = 1, Failure = 2 };

/// Lets this many calls into CUDA pass, and fails all later ones.
void FailAfter(int calls, Fault fault);

/// Counts a call into CUDA, and gives its fate.
Fault Next();

} // namespace cudaflow::fault_injection
