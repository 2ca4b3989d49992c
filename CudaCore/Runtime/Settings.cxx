#include "Runtime/Settings.h"

#include "Runtime/OperatingSystem.h"
#include "Runtime/Placement.h"

#include <mutex>

namespace cudaflow {
namespace {

std::mutex SettingsMutex;
Settings CurrentSettings;

} // namespace

std::size_t Settings::HostPoolLimit() const {
  return HostPoolBytes ? *HostPoolBytes : TotalHostBytes() / 4 / GetPlacement().RanksOnNode;
}

Settings GetSettings() {
  const std::lock_guard lock(SettingsMutex);
  return CurrentSettings;
}

void SetSettings(const Settings& settings) {
  const std::lock_guard lock(SettingsMutex);
  CurrentSettings = settings;
}

} // namespace cudaflow
