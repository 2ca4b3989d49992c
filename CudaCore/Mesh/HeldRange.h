#pragma once

#include "Base/Vec.h"

namespace cudaflow {

/// The points of an axis that one block holds, in slots counted from 0. Along a periodic axis they
/// may go on from the last point to the first.
struct HeldRange {
  /// Beyond the slots if the point is not held.
  CUDAFLOW_HOST_DEVICE int SlotOf(int point) const {
    return point >= First ? point - First : point - First + Points;
  }

  CUDAFLOW_HOST_DEVICE int PointIn(int slot) const {
    return slot < Points - First ? slot + First : slot - (Points - First);
  }

  int First;
  /// Of the whole axis.
  int Points;
  /// The slots whose cells may be sampled. Those beyond them are there for the cubic to read.
  int FirstUsable;
  int LastUsable;
};

/// Turns a cell's corners into slots. Returns whether the cell may be sampled here.
CUDAFLOW_HOST_DEVICE inline bool MoveIntoBlock(const Vec3<HeldRange>& held, Vec3i& lo, Vec3i& hi) {
  bool usable = true;
  CUDAFLOW_UNROLL
  for (int a = 0; a < 3; ++a) {
    lo[a] = held[a].SlotOf(lo[a]);
    hi[a] = held[a].SlotOf(hi[a]);
    usable = usable && lo[a] >= held[a].FirstUsable && lo[a] <= held[a].LastUsable;
  }
  return usable;
}

} // namespace cudaflow
