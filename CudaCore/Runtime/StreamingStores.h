#pragma once

// Stores that go past the cache, where the CPU has them. An ordinary store first reads its line of
// memory, and a GPU fetches lines that are still in a cache at half the speed of the bus.

#include "Base/Math.h"

#include <cstring>
#include <numeric>

#ifdef __x86_64__
#include <emmintrin.h>
#endif

namespace cudaflow {

inline void StreamCopy(char* to, const char* from, std::size_t bytes) {
  std::size_t done = 0;
#ifdef __x86_64__
  constexpr std::size_t line = 64;
  done = Min(bytes, -reinterpret_cast<std::uintptr_t>(to) % line);
  std::memcpy(to, from, done);
  for (; done + line <= bytes; done += line) {
    __builtin_prefetch(from + (done + 4 * KiB < bytes ? done + 4 * KiB : done), 0, 2);
    for (std::size_t i = done; i < done + line; i += sizeof(__m128i)) {
      _mm_stream_si128(reinterpret_cast<__m128i*>(to + i),
                       _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + i)));
    }
  }
  _mm_sfence();
#endif
  std::memcpy(to + done, from + done, bytes - done);
}

/// Counts upwards from `first`.
inline void StreamIota(Index* to, Index count, Index first) {
#ifdef __x86_64__
  if (count >= 128) {
    for (Index i = 0; i < count; ++i) {
      _mm_stream_si64(reinterpret_cast<long long*>(to + i), first + i);
    }
    return _mm_sfence();
  }
#endif
  std::iota(to, to + count, first);
}

} // namespace cudaflow
