#pragma once

#include "Base/Config.h"

#include <array>
#include <chrono>

namespace cudaflow {

/// What the calling thread is doing or waiting for. Phases never overlap, so they sum to the whole.
enum class Phase : std::uint8_t { Upload, Kernels, Download, Assembly };
constexpr std::array<const char*, 4> PhaseNames{"Upload", "Kernels", "Download", "Assembly"};

/// What a run has cost.
class Profile {
public:
  std::array<double, PhaseNames.size()> Seconds() const;
  /// Returns the phase that ends.
  Phase SwitchTo(Phase next);

  std::size_t UploadedBytes = 0;

private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point PhaseStart = Clock::now();
  Phase Current = Phase::Kernels;
  std::array<double, PhaseNames.size()> Ended{};
};

/// A named range in Nsight Systems.
class ProfilerRange {
public:
  explicit ProfilerRange(const char* name);
  ProfilerRange(const ProfilerRange&) = delete;
  ProfilerRange& operator=(const ProfilerRange&) = delete;
  ~ProfilerRange();
};

/// Charges the time of a scope to a phase.
class ScopedPhase {
public:
  ScopedPhase(Profile& profile, Phase phase)
      : Range(PhaseNames[static_cast<int>(phase)]), Owner(profile), Outer(profile.SwitchTo(phase)) {
  }
  ~ScopedPhase() { Owner.SwitchTo(Outer); }

private:
  ProfilerRange Range;
  Profile& Owner;
  Phase Outer;
};

} // namespace cudaflow
