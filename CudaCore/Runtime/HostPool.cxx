#include "Runtime/HostPool.h"

#include "Base/Error.h"
#include "Base/Math.h"
#include "Runtime/Background.h"
#include "Runtime/Gpu.h"
#include "Runtime/OperatingSystem.h"
#include "Runtime/Settings.h"

#include <algorithm>
#include <condition_variable>
#include <cstdlib>
#include <cstring>
#include <list>
#include <mutex>
#include <utility>

namespace cudaflow::host_pool {
namespace {

constexpr std::size_t HugePage = 2 * MiB;
/// Pinning takes about 0.1 s a GiB, and an abort has to wait for it.
constexpr std::size_t LargestPinnedAtOnce = 1 * GiB;

struct Block {
  void* Memory = nullptr;
  std::size_t Bytes = 0;
  Gpu* PinnedBy = nullptr;
  /// Set on a block that is to be pinned once the run is over.
  Gpu* PinLaterFor = nullptr;
  /// It must stay where it is meanwhile.
  bool IsBeingPinned = false;
};
using Blocks = std::list<Block>;

struct Pool {
  std::mutex Mutex;
  std::condition_variable PinningEnded;
  Blocks Lent;
  Blocks Idle; // oldest first
};

Pool& ThePool() {
  static auto* pool = new Pool; // never destroyed: arrays may outlive static destructors
  return *pool;
}

Blocks::iterator Find(Blocks& blocks, const void* memory) {
  return std::find_if(blocks.begin(), blocks.end(),
                      [&](const Block& block) { return block.Memory == memory; });
}

/// Among the lent blocks, once it may be moved or given back.
Blocks::iterator FindSettled(Pool& pool, const void* memory, std::unique_lock<std::mutex>& lock) {
  const auto block = Find(pool.Lent, memory);
  pool.PinningEnded.wait(lock, [&] { return block == pool.Lent.end() || !block->IsBeingPinned; });
  return block;
}

Usage UsageOf(const Pool& pool) {
  Usage usage;
  const auto add = [&](const Blocks& blocks, std::size_t& total) {
    for (const Block& block : blocks) {
      total += block.Bytes;
      usage.PinnedBytes += block.PinnedBy != nullptr || block.IsBeingPinned ? block.Bytes : 0;
    }
  };
  add(pool.Lent, usage.LentBytes);
  add(pool.Idle, usage.IdleBytes);
  return usage;
}

void Unmap(Pool& pool, Blocks::iterator idle) {
  if (idle->PinnedBy != nullptr) {
    idle->PinnedBy->Unpin(idle->Memory);
  }
  UnmapPages(idle->Memory, idle->Bytes);
  pool.Idle.erase(idle);
}

void TrimLocked(Pool& pool, std::size_t keptBytes) {
  while (UsageOf(pool).IdleBytes > keptBytes) {
    Unmap(pool, pool.Idle.begin());
  }
}

/// Spare room lets the next, slightly larger output reuse the block. Until touched it is free.
std::size_t WithHeadroom(std::size_t bytes) {
  return DivideUp(bytes + bytes / 8, HugePage) * HugePage;
}

[[noreturn]] void ThrowOutOfMemory(std::size_t bytes) {
  throw Error("The system refused ", FormatBytes(static_cast<double>(bytes)),
              " of memory. Ask for a smaller output, or close other data sets.");
}

Block Map(Pool& pool, std::size_t bytes) {
  const std::size_t size = WithHeadroom(bytes);
  void* memory = MapPages(size);
  if (memory == nullptr) {
    TrimLocked(pool, 0);
    memory = MapPages(size);
  }
  if (memory == nullptr) {
    ThrowOutOfMemory(bytes);
  }
  return {memory, size};
}

/// The smallest idle block that fits without wasting more than half of itself.
Blocks::iterator BestFit(Blocks& idle, std::size_t bytes) {
  auto best = idle.end();
  for (auto block = idle.begin(); block != idle.end(); ++block) {
    const bool fits = block->Bytes >= bytes && block->Bytes <= 2 * bytes + HugePage;
    if (fits && (best == idle.end() || block->Bytes < best->Bytes)) {
      best = block;
    }
  }
  return best;
}

/// Lets go of the lock meanwhile, or every other allocation would wait for the driver.
void Pin(Pool& pool, Block& block, Gpu* gpu, std::unique_lock<std::mutex>& lock) {
  if (gpu == nullptr || block.PinnedBy != nullptr ||
      UsageOf(pool).PinnedBytes + block.Bytes > GetSettings().HostPoolLimit()) {
    return;
  }
  block.IsBeingPinned = true;
  lock.unlock();
  const bool isPinned = gpu->Pin(block.Memory, block.Bytes);
  lock.lock();
  block.IsBeingPinned = false;
  block.PinnedBy = isPinned ? gpu : nullptr;
  pool.PinningEnded.notify_all();
}

Blocks::iterator NextToPin(Pool& pool) {
  return std::find_if(pool.Lent.begin(), pool.Lent.end(),
                      [](const Block& block) { return block.PinLaterFor != nullptr; });
}

/// Returns whether there was one.
bool PinNext(Pool& pool) {
  std::unique_lock lock(pool.Mutex);
  const auto block = NextToPin(pool);
  if (block == pool.Lent.end()) {
    return false;
  }
  Pin(pool, *block, std::exchange(block->PinLaterFor, nullptr), lock);
  return true;
}

} // namespace

void* Allocate(std::size_t bytes, Gpu* pinFor) {
  if (bytes < SmallestPooled) {
    void* memory = std::malloc(Max<std::size_t>(1, bytes));
    if (memory == nullptr) {
      ThrowOutOfMemory(bytes);
    }
    return memory;
  }
  Pool& pool = ThePool();
  std::unique_lock lock(pool.Mutex);
  const auto block = BestFit(pool.Idle, bytes);
  if (block == pool.Idle.end()) {
    return pool.Lent.emplace_back(Map(pool, bytes)).Memory;
  }
  pool.Lent.splice(pool.Lent.end(), pool.Idle, block);
  if (block->Bytes <= LargestPinnedAtOnce) {
    Pin(pool, *block, pinFor, lock);
  } else if (block->PinnedBy == nullptr) {
    block->PinLaterFor = pinFor;
  }
  return block->Memory;
}

void Free(void* memory) noexcept {
  Pool& pool = ThePool();
  std::unique_lock lock(pool.Mutex);
  const auto block = FindSettled(pool, memory, lock);
  if (block == pool.Lent.end()) {
    std::free(memory);
    return;
  }
  const std::size_t limit = GetSettings().HostPoolLimit();
  block->PinLaterFor = nullptr;
  pool.Idle.splice(pool.Idle.end(), pool.Lent, block);
  if (block->Bytes > limit) {
    Unmap(pool, block);
  }
  TrimLocked(pool, limit);
}

std::size_t Grow(Memory& memory, std::size_t usedBytes, std::size_t bytes, Gpu* pinFor) {
  {
    Pool& pool = ThePool();
    std::unique_lock lock(pool.Mutex);
    const auto block = FindSettled(pool, memory.get(), lock);
    if (block != pool.Lent.end() && block->Bytes >= bytes) {
      return block->Bytes;
    }
    if (block != pool.Lent.end() && block->PinnedBy == nullptr) {
      // Moving pages needs neither a copy nor room for one.
      void* moved = RemapPages(block->Memory, block->Bytes, WithHeadroom(bytes));
      if (moved == nullptr) {
        ThrowOutOfMemory(bytes);
      }
      *block = {moved, WithHeadroom(bytes)};
      static_cast<void>(memory.release()); // NOLINT(bugprone-unused-return-value): it has moved
      memory.reset(moved);
      return block->Bytes;
    }
  }
  Memory larger(Allocate(bytes, pinFor));
  if (usedBytes > 0) {
    std::memcpy(larger.get(), memory.get(), usedBytes);
  }
  memory = std::move(larger);
  return bytes < SmallestPooled ? bytes : Grow(memory, usedBytes, bytes);
}

void PinLargeBlocksInBackground() noexcept {
  Pool& pool = ThePool();
  if (const std::lock_guard lock(pool.Mutex); NextToPin(pool) == pool.Lent.end()) {
    return;
  }
  try {
    RunInBackground([&pool] {
      while (PinNext(pool)) {
      }
    });
  } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): unpinned is only slower
  }
}

bool IsPinned(const void* memory) {
  Pool& pool = ThePool();
  const std::lock_guard lock(pool.Mutex);
  return std::any_of(pool.Lent.begin(), pool.Lent.end(), [&](const Block& block) {
    const auto offset =
        reinterpret_cast<std::uintptr_t>(memory) - reinterpret_cast<std::uintptr_t>(block.Memory);
    return block.PinnedBy != nullptr && offset < block.Bytes;
  });
}

void Trim(std::size_t keptBytes) {
  Pool& pool = ThePool();
  const std::lock_guard lock(pool.Mutex);
  TrimLocked(pool, keptBytes);
}

void RequireRoom(double bytes, const std::string& purpose, const std::string& cure) {
  const auto worded = [&] { return purpose; };
  RequireRoom(bytes, worded, cure);
}

void RequireRoom(double bytes, const std::function<std::string()>& purpose,
                 const std::string& cure) {
  constexpr double worthAsking = 32 * MiB;
  if (bytes < worthAsking || bytes <= static_cast<double>(AvailableHostBytes())) {
    return;
  }
  Trim(0);
  const auto available = static_cast<double>(AvailableHostBytes());
  if (bytes > available) {
    throw Error(purpose(), " needs ", FormatBytes(bytes), " of memory, and ",
                FormatBytes(available), " is free. ", cure);
  }
}

Usage GetUsage() {
  Pool& pool = ThePool();
  const std::lock_guard lock(pool.Mutex);
  return UsageOf(pool);
}

} // namespace cudaflow::host_pool
