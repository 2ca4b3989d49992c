#include "Runtime/DeviceCache.h"

#include "Runtime/Settings.h"

#include <algorithm>
#include <list>
#include <mutex>

namespace cudaflow::device_cache {
namespace {

struct Entry {
  Key Name;
  std::shared_ptr<const void> Copy;
  std::size_t Bytes;
};

struct Cache {
  std::mutex Mutex;
  std::list<Entry> Entries; // least recently used first

  std::size_t Bytes() const {
    std::size_t total = 0;
    for (const Entry& entry : Entries) {
      total += entry.Bytes;
    }
    return total;
  }

  void Trim(std::size_t keptBytes) {
    while (Bytes() > keptBytes) {
      Entries.pop_front();
    }
  }
};

Cache& TheCache() {
  static auto* cache = new Cache; // never destroyed: CUDA may already be gone at exit
  return *cache;
}

bool IsOutdatedBy(const Key& old, const Key& key) {
  return old.Identity.Owner == key.Identity.Owner &&
         (old.Identity.Version != key.Identity.Version || old.HostData != key.HostData ||
          old.HostBytes != key.HostBytes);
}

std::size_t LimitFor(const Key& key) {
  return GetSettings().CacheLimit(key.Card->TotalBytes());
}

} // namespace

std::shared_ptr<const void> Find(const Key& key) {
  Cache& cache = TheCache();
  const std::lock_guard lock(cache.Mutex);
  cache.Trim(LimitFor(key));
  auto& entries = cache.Entries;
  entries.remove_if([&](const Entry& entry) { return IsOutdatedBy(entry.Name, key); });
  const auto found = std::find_if(entries.begin(), entries.end(), [&](const Entry& entry) {
    return entry.Name.Identity.Owner == key.Identity.Owner && entry.Name.Card == key.Card &&
           entry.Name.TextureSize == key.TextureSize;
  });
  if (found == entries.end()) {
    return nullptr;
  }
  entries.splice(entries.end(), entries, found);
  return found->Copy;
}

void Insert(const Key& key, std::shared_ptr<const void> copy, std::size_t bytes) {
  const std::size_t limit = LimitFor(key);
  if (key.Identity.Owner == nullptr || bytes > limit) {
    return;
  }
  Cache& cache = TheCache();
  const std::lock_guard lock(cache.Mutex);
  cache.Entries.push_back({key, std::move(copy), bytes});
  cache.Trim(limit);
}

bool Holds(const ArrayIdentity& identity, const Gpu* card) {
  Cache& cache = TheCache();
  const std::lock_guard lock(cache.Mutex);
  return std::any_of(cache.Entries.begin(), cache.Entries.end(), [&](const Entry& entry) {
    return entry.Name.Identity.Owner == identity.Owner &&
           entry.Name.Identity.Version == identity.Version && entry.Name.Card == card;
  });
}

void Forget(const void* owner) {
  Cache& cache = TheCache();
  const std::lock_guard lock(cache.Mutex);
  cache.Entries.remove_if([&](const Entry& entry) { return entry.Name.Identity.Owner == owner; });
}

void Trim(std::size_t keptBytes) {
  Cache& cache = TheCache();
  const std::lock_guard lock(cache.Mutex);
  cache.Trim(keptBytes);
}

std::size_t CachedBytes() {
  Cache& cache = TheCache();
  const std::lock_guard lock(cache.Mutex);
  return cache.Bytes();
}

} // namespace cudaflow::device_cache
