#pragma once

#include "Particles/Particle.h"
#include "Sampling/Positions.h"

namespace cudaflow {

inline Positions PositionsOf(const TrailPoint* trail, const int* cells = nullptr) {
  return Positions::Explicit({trail, ScalarType::Float64}, sizeof(TrailPoint) / sizeof(double), {},
                             cells);
}

/// Tells whether two positions would become the same output point.
struct PointRounding {
  CUDAFLOW_HOST_DEVICE bool Merges(const Vec3d& a, const Vec3d& b) const {
    const auto merges = [&](int c) {
      return ToFloat ? static_cast<float>(Origin[c] + a[c]) == static_cast<float>(Origin[c] + b[c])
                     : Origin[c] + a[c] == Origin[c] + b[c];
    };
    return merges(0) && merges(1) && merges(2);
  }

  ScalarType Type() const { return ToFloat ? ScalarType::Float32 : ScalarType::Float64; }

  Vec3d Origin;
  bool ToFloat;
};

/// The points that one launch added to one particle's line.
struct Segment {
  /// Where they lie in the line, and in their page.
  Index FirstPoint;
  Index PageOffset;
  int Slot;
  int Count;
};

/// The observer (see AdvanceParticles) that keeps each step's end, in a page with `Slots` for each
/// particle. With no page it keeps nothing.
struct TrailRecorder {
  /// The points recorded in this launch.
  using State = int;

  CUDAFLOW_HOST_DEVICE void OnStep(State& count, Index item, const Vec3d& before,
                                   const Particle& p) const {
    if (Points != nullptr && !(DropsRepeats && Rounding.Merges(before, p.Position))) {
      if (p.Cell >= 0 && Cells != nullptr) {
        Cells[item * Slots + count] = p.Cell;
      }
      Points[item * Slots + count++] = {p.Position, p.Time};
    }
  }

  CUDAFLOW_HOST_DEVICE void OnEnd(State count, Index item, int slot, Particle& stored) const {
    if (Points == nullptr) {
      return;
    }
    Segments[item] = {stored.Points, item * Slots, slot, count};
    stored.Points += count;
    CUDAFLOW_NO_UNROLL
    for (int spare = count; spare < Slots && FillsSpareSlots; ++spare) {
      Points[item * Slots + spare] = {stored.Position, stored.Time};
    }
  }

  TrailPoint* Points = nullptr;
  Segment* Segments = nullptr;
  int Slots = 0;
  /// For a page that is read whole.
  bool FillsSpareSlots = false;
  bool DropsRepeats = false;
  PointRounding Rounding{};
  /// Unless null, gets the cell of each point that is in an explicit mesh.
  int* Cells = nullptr;
};

/// Records where each particle is now, in a page of one slot.
struct RecordPositions {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    TrailRecorder::State count = 0;
    Page.OnStep(count, i, {}, Particles[i]);
    Page.OnEnd(count, i, static_cast<int>(i), Particles[i]);
  }

  TrailRecorder Page;
  Particle* Particles;
};

} // namespace cudaflow
