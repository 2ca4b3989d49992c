#pragma once

#include "Base/Error.h"
#include "Runtime/Gpu.h"

#include <memory>

namespace cudaflow {

/// Names one state of a host array. Whoever changes the values must change the version.
struct ArrayIdentity {
  const void* Owner = nullptr; // null for a temporary, which is never cached
  std::uint64_t Version = 0;
};

/// GPU copies of host arrays, kept between updates up to Settings::CacheLimit; the least recently
/// used go first. Entries are shared, so eviction never frees what a running kernel reads.
namespace device_cache {

struct Key {
  ArrayIdentity Identity;
  const void* HostData = nullptr;
  std::size_t HostBytes = 0;
  const Gpu* Card = nullptr;
  Vec3i TextureSize{}; // zero for a plain copy
};

/// Null on a miss. Copies of older states of the same array are dropped on the way.
std::shared_ptr<const void> Find(const Key& key);
void Insert(const Key& key, std::shared_ptr<const void> copy, std::size_t bytes);
/// Whether the card holds this state of the array, in any form.
bool Holds(const ArrayIdentity& identity, const Gpu* card);
void Forget(const void* owner);
void Trim(std::size_t keptBytes);
std::size_t CachedBytes();

/// Calls `allocate`, and when the card is full, frees cached and idle memory and tries once more.
template <class Allocate>
auto RetryAfterEviction(Gpu& gpu, const Allocate& allocate) {
  try {
    return allocate();
  } catch (const GpuOutOfMemory&) {
    Trim(0);
    gpu.TrimPool(0);
    return allocate();
  }
}

} // namespace device_cache
} // namespace cudaflow
