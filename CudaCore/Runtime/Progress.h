#pragma once

#include <chrono>
#include <functional>

namespace cudaflow {

/// How far a run has come, and whether the user wants it stopped.
class Progress {
public:
  /// Takes the fraction done; returns false to abort. Called only on the thread that runs.
  using Callback = std::function<bool(double)>;

  explicit Progress(Callback callback = {}) : Listener(std::move(callback)) {}

  /// Throws Aborted if the user has asked to stop. Progress never moves backwards.
  void Report(double fraction);
  /// The same for the inside of a long loop: it is cheap, and reports nothing new.
  void CheckAbort();

private:
  friend class ProgressRange;
  using Clock = std::chrono::steady_clock;

  Callback Listener;
  double Fraction = 0;
  /// The part of the whole run that reports are about.
  double RangeStart = 0;
  double RangeSize = 1;
  bool AbortRequested = false;
  Clock::time_point LastReport = Clock::now();
};

/// Within a scope, progress from 0 to 1 covers only a part of the outer scope's.
class ProgressRange {
public:
  ProgressRange(Progress& progress, double from, double to);
  ProgressRange(const ProgressRange&) = delete;
  ProgressRange& operator=(const ProgressRange&) = delete;
  ~ProgressRange();

private:
  Progress& Owner;
  double OuterStart;
  double OuterSize;
};

} // namespace cudaflow
