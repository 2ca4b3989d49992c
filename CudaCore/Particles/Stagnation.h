#pragma once

#include "Particles/Particle.h"

// Steps of one length can never reach a point where the flow stops. They go to and fro round it,
// and these rules end the line instead. A line that turns back only once or twice, as at any sharp
// bend, is left as vtkStreamTracer draws it.
namespace cudaflow::stagnation {

/// A step that gets less than this share of its length along the flow has turned back on itself.
constexpr double LeastProgress = 0.8;

// In a continuous field, further such steps are refused and halved, which leads the line to that
// point or past it. It ends there if even the shortest turns back. Four good steps undo a reversal.
constexpr int PerReversal = 4;
constexpr int ToleratedReversals = 2;

constexpr int MostHalvings = 10;

/// Negative while steps that turn back are still taken.
CUDAFLOW_HOST_DEVICE inline int Halvings(const Particle& p) {
  return (p.Reversals + PerReversal - 1) / PerReversal - ToleratedReversals;
}

CUDAFLOW_HOST_DEVICE inline void CountInContinuousField(Particle& p, bool turnedBack) {
  p.Reversals = Max(0, p.Reversals + (turnedBack ? PerReversal : -1));
}

/// In a field that jumps at the faces of cells, steps of any size turn back on a face that the flow
/// runs along. So this watches whether they get anywhere, and returns true if they do not.
CUDAFLOW_HOST_DEVICE inline bool IsTrappedBetweenCells(Particle& p, bool turnedBack,
                                                       const Vec3d& move, double length) {
  constexpr int watched = 16;
  if (turnedBack || p.WatchedSteps > 0) {
    p.Reversals += turnedBack ? 1 : 0;
    p.Drift = p.Drift + Cast<float>(1 / length * move);
    if (++p.WatchedSteps == watched) {
      const bool isTrapped = p.Reversals >= watched / 2 - 1 && Norm(p.Drift) < 1;
      p.Drift = {};
      p.WatchedSteps = p.Reversals = 0;
      return isTrapped;
    }
  }
  return false;
}

} // namespace cudaflow::stagnation
