#pragma once

#include "Runtime/Array.h"
#include "Runtime/Context.h"
#include "Runtime/ThreadPool.h"

#include <cstring>

namespace cudaflow {

/// Of an array that lies where the context's kernels run. Every device gives the same one.
Fingerprint FingerprintOf(Context& context, const ArrayView& resident);

/// Takes the fingerprint of a host array on threads that have nothing else to do.
class BackgroundFingerprint {
public:
  explicit BackgroundFingerprint(const ArrayView& host);
  Fingerprint Wait();

private:
  ArrayView Array;
  std::vector<Fingerprint> Parts;
  TaskGroup Tasks; // last, so that it ends first
};

/// Runs over an array's whole 64-bit words. It is one multiplication a word, as in XXH3, so that it
/// keeps up with the memory; and a sum, so that threads may share the work in any way.
struct FingerprintWords {
  explicit FingerprintWords(const ArrayView& array);

  CUDAFLOW_HOST_DEVICE Fingerprint operator()(Index i) const {
    std::uint64_t word = 0;
#ifdef __CUDA_ARCH__
    word = reinterpret_cast<const std::uint64_t*>(Bytes)[i];
#else
    std::memcpy(&word, Bytes + i * sizeof(word), sizeof(word));
#endif
    return Of(word, i);
  }

  CUDAFLOW_HOST_DEVICE Fingerprint Of(std::uint64_t word, Index i) const {
    const std::uint64_t keyed = word ^ (static_cast<std::uint64_t>(i + 1) * 0x9E3779B97F4A7C15ULL);
    // A number that reaches Huge carries into its sign bit, and one that is not finite does so
    // twice.
    const std::uint64_t magnitudes = word & ~Signs;
    return {word + (keyed & 0xFFFFFFFFU) * (keyed >> 32U),
            ((magnitudes + BelowHuge) ^ (magnitudes + BelowInfinity)) & Signs};
  }

  const char* Bytes;
  /// The sign bit of each real number in a word, and what its magnitude lacks to reach that bit.
  std::uint64_t Signs = 0;
  std::uint64_t BelowHuge = 0;
  std::uint64_t BelowInfinity = 0;
};

} // namespace cudaflow
