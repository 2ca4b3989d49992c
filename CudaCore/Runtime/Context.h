#pragma once

#include "Runtime/Communicator.h"
#include "Runtime/Gpu.h"

#include <array>
#include <chrono>
#include <functional>

namespace cudaflow {

/// What the calling thread is doing or waiting for. Phases never overlap, so they sum to the whole.
enum class Phase : std::uint8_t { Upload, Kernels, Download, Assembly };
constexpr std::array<const char*, 4> PhaseNames{"Upload", "Kernels", "Download", "Assembly"};

/// Shrinks the pools and the cache to the sizes in the settings. The end of every run does this.
void ApplyMemoryLimits(Gpu* gpu);

/// The most of a card that one field may take. The rest is for the work on it.
inline double FieldBytesOn(const Gpu& gpu) {
  return 0.6 * static_cast<double>(gpu.TotalBytes());
}

/// One run of one algorithm: where it runs, how it reports progress, and what it cost.
class Context {
public:
  /// Takes the fraction done; returns false to abort. Called only on the thread that runs.
  using ProgressCallback = std::function<bool(double)>;

  /// A null `gpu` runs on the CPU's threads, and with a null `comm` there are no other ranks.
  explicit Context(Gpu* gpu = nullptr, ProgressCallback progress = {},
                   Communicator* comm = nullptr);
  /// For the part of a run that stays on the host, with that run's ranks, progress and abort.
  static Context HostSideOf(Context& run) { return {run, HostSide{}}; }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  Gpu* GetGpu() const { return Card; }
  bool OnGpu() const { return Card != nullptr; }
  std::string DeviceName() const;
  Communicator& Ranks() { return *Colleagues; }
  /// The run that this is the host side of, or else itself.
  Context& DeviceSide() { return *Run; }
  /// Waits for the kernels that are queued, so that an abort finds none.
  void Synchronize();

  /// Throws Aborted if the user has asked to stop. Progress never moves backwards.
  void ReportProgress(double fraction);
  /// For the inside of a long loop: cheap, and never throws.
  bool PollAbort() noexcept;

  std::array<double, PhaseNames.size()> PhaseSeconds() const;
  std::size_t UploadedBytes = 0;
  /// Whether fields are uploaded while the kernels that are already queued run.
  bool UploadsAside = false;

  /// Outputs are made and downloaded this many tuples at a time.
  Index ChunkTuples = Index{1} << 21;
  /// The tracer takes seeds in batches whose unfinished lines fit in this.
  std::size_t TrailBytes = 128 * MiB;
  /// A field that takes more than this is paged through in bricks.
  double FieldBytes = Infinity;
  /// What may go beside a brick.
  std::size_t WorkspaceBytes() const { return Min(3 * TrailBytes, 128 * MiB); }

private:
  friend class ScopedPhase;
  friend class ScopedShare;
  using Clock = std::chrono::steady_clock;

  struct HostSide {};

  Context(Context& run, HostSide /*tag*/);
  Phase SwitchPhase(Phase next);

  Gpu* Card;
  Communicator Alone;
  Communicator* Colleagues;
  Context* Run = this;
  ProgressCallback Progress;
  double Fraction = 0;
  /// The part of the whole run that reports are about.
  double ShareStart = 0;
  double ShareSize = 1;
  bool AbortRequested = false;
  Clock::time_point LastReport = Clock::now();
  Clock::time_point PhaseStart = Clock::now();
  Phase CurrentPhase = Phase::Kernels;
  std::array<double, PhaseNames.size()> Seconds{};
};

/// A named range in Nsight Systems.
class ProfilerRange {
public:
  explicit ProfilerRange(const char* name);
  ProfilerRange(const ProfilerRange&) = delete;
  ProfilerRange& operator=(const ProfilerRange&) = delete;
  ~ProfilerRange();
};

/// Within a scope, progress from 0 to 1 covers only a part of the outer scope's.
class ScopedShare {
public:
  ScopedShare(Context& context, double from, double to)
      : Owner(context), OuterStart(context.ShareStart), OuterSize(context.ShareSize) {
    Owner.ShareStart = OuterStart + from * OuterSize;
    Owner.ShareSize = (to - from) * OuterSize;
  }
  ScopedShare(const ScopedShare&) = delete;
  ScopedShare& operator=(const ScopedShare&) = delete;
  ~ScopedShare() {
    Owner.ShareStart = OuterStart;
    Owner.ShareSize = OuterSize;
  }

private:
  Context& Owner;
  double OuterStart;
  double OuterSize;
};

/// Charges the time of a scope to a phase.
class ScopedPhase {
public:
  ScopedPhase(Context& context, Phase phase)
      : Range(PhaseNames[static_cast<int>(phase)]), Owner(context),
        Outer(context.SwitchPhase(phase)) {}
  ScopedPhase(const ScopedPhase&) = delete;
  ScopedPhase& operator=(const ScopedPhase&) = delete;
  ~ScopedPhase() { Owner.SwitchPhase(Outer); }

private:
  ProfilerRange Range;
  Context& Owner;
  Phase Outer;
};

} // namespace cudaflow
