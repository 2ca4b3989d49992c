#pragma once

#include <cstddef>
#include <optional>

namespace cudaflow {

/// Process-wide settings. A size left unset follows the machine's memory.
struct Settings {
  /// Further ranks on the same machine take the cards that follow, and then start again.
  int GpuIndex = 0;
  /// The most GPU memory that is used. The card counts as this large.
  std::optional<std::size_t> DeviceBytes;
  /// Input arrays kept on the GPU between updates; 0 turns the cache off.
  std::optional<std::size_t> CacheBytes;
  /// Idle GPU memory kept for the next update.
  std::optional<std::size_t> DevicePoolBytes;
  /// Idle host memory kept for the next update, and the most that is ever pinned.
  std::optional<std::size_t> HostPoolBytes;

  // The two defaults leave over half of the card to rendering.
  std::size_t CacheLimit(std::size_t gpuBytes) const { return CacheBytes.value_or(gpuBytes / 4); }
  std::size_t DevicePoolLimit(std::size_t gpuBytes) const {
    return DevicePoolBytes.value_or(gpuBytes / 8);
  }
  std::size_t HostPoolLimit() const;
};

Settings GetSettings();
void SetSettings(const Settings& settings);

} // namespace cudaflow
