#include "Runtime/Progress.h"

#include "Base/Error.h"
#include "Base/Math.h"

namespace cudaflow {

void Progress::Report(double fraction) {
  Fraction = Max(Fraction, RangeStart + RangeSize * Clamp(fraction, 0.0, 1.0));
  if (Listener && !AbortRequested) {
    AbortRequested = !Listener(Fraction);
    LastReport = Clock::now();
  }
  if (AbortRequested) {
    throw Aborted();
  }
}

void Progress::CheckAbort() {
  if (AbortRequested || (Listener && Clock::now() - LastReport > std::chrono::milliseconds(10))) {
    Report(0);
  }
}

ProgressRange::ProgressRange(Progress& progress, double from, double to)
    : Owner(progress), OuterStart(progress.RangeStart), OuterSize(progress.RangeSize) {
  Owner.RangeStart = OuterStart + from * OuterSize;
  Owner.RangeSize = (to - from) * OuterSize;
}

ProgressRange::~ProgressRange() {
  Owner.RangeStart = OuterStart;
  Owner.RangeSize = OuterSize;
}

} // namespace cudaflow
