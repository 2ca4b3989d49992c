#pragma once

#include "Base/Config.h"

#include <functional>
#include <memory>
#include <string>

namespace cudaflow {

class Gpu;

/// Host memory for outputs and workspace. Page faults cost more than our kernels do, so large
/// blocks use huge pages and are kept for reuse, up to Settings::HostPoolLimit.
namespace host_pool {

/// Smaller blocks come from malloc.
constexpr std::size_t SmallestPooled = 1 * MiB;

/// Uninitialised. With a GPU, a block that is being reused is also pinned: pinning is slow, and
/// pays only for memory that keeps coming back.
void* Allocate(std::size_t bytes, Gpu* pinFor = nullptr);

/// Also takes null and memory from malloc, as VTK hands both to an array's free function.
void Free(void* memory) noexcept;

struct Deleter {
  void operator()(void* memory) const noexcept { Free(memory); }
};
using Memory = std::unique_ptr<void, Deleter>;

/// Makes room for `bytes`, keeping the first `usedBytes`. The block may move. Returns its size,
/// which may be more.
std::size_t Grow(Memory& memory, std::size_t usedBytes, std::size_t bytes, Gpu* pinFor = nullptr);

/// Allocate leaves these for the end of the run, as pinning them would hold up an abort.
void PinLargeBlocksInBackground() noexcept;

/// Of any address in a block.
bool IsPinned(const void* memory);

/// Returns idle blocks to the system until at most `keptBytes` are left.
void Trim(std::size_t keptBytes);

/// Throws unless `bytes` more fit in the machine. Linux grants any allocation and kills the
/// process later, so large requests ask first.
void RequireRoom(double bytes, const std::string& purpose, const std::string& cure);
/// For a purpose that is slow to word, which is then done only for the error.
void RequireRoom(double bytes, const std::function<std::string()>& purpose,
                 const std::string& cure);

struct Usage {
  std::size_t LentBytes = 0;
  std::size_t IdleBytes = 0;
  std::size_t PinnedBytes = 0;
};
Usage GetUsage();

} // namespace host_pool

using HostMemory = host_pool::Memory;

} // namespace cudaflow
