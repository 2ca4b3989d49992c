#pragma once

#include "Analyses/Lines.h"
#include "Mesh/Metric.h"
#include "Particles/TrailKernels.h"

namespace cudaflow {

/// What is made of the trails of particles.
enum class LineKind : std::uint8_t {
  /// A line for each particle, if it could start.
  Streamlines,
  /// A line for each particle that has taken a step.
  Pathlines,
  /// These two take one point from each particle. A streakline joins a seed's moving ones.
  Vertices,
  Streaklines
};

struct LineLabel {
  int Reason;
  int Seed;
};

/// Particles are stored release by release. Their points go seed by seed, from the newest release.
struct ParticleOrder {
  CUDAFLOW_HOST_DEVICE int PlaceOf(int slot) const {
    return Releases == 1 ? slot : slot % Seeds * Releases + (Releases - 1 - slot / Seeds);
  }

  /// Those of this rank.
  int Seeds;
  int Releases;
};

/// Where a point of the output comes from. One on a periodic seam lies between two rows.
struct PointSource {
  const double* Row;
  const double* RowBefore;
  /// The share of Row.
  float Weight;
  int Slot;
};

/// Finds how many points each particle gives, and for streaklines whether it starts one.
struct CountLinePoints {
  CUDAFLOW_HOST_DEVICE ParticleTally operator()(Index i) const {
    const Particle& p = Particles[i];
    const int place = Order.PlaceOf(static_cast<int>(i));
    Index count = p.Points;
    if (Kind == LineKind::Streaklines) {
      const auto moves = [&](Index slot) {
        return slot >= 0 && slot < Index{Order.Seeds} * Order.Releases &&
               Particles[slot].State == ParticleState::Moving;
      };
      count = moves(i) && (moves(i + Order.Seeds) || moves(i - Order.Seeds)) ? 1 : 0;
      StartsLine[place] = moves(i + Order.Seeds) ? 0 : count;
    } else if (Kind == LineKind::Pathlines) {
      count = count > 1 ? count : 0;
    } else if (Kind == LineKind::Streamlines && (p.State == ParticleState::SeedOutside ||
                                                 p.State == ParticleState::SeedInMissingData)) {
      count = 0;
    }
    Counts[place] = count;
    Labels[place] = {ReasonCode(p.State), static_cast<int>(p.Id % AllSeeds)};
    return ParticleTally::Of(p);
  }

  LineKind Kind;
  const Particle* Particles;
  ParticleOrder Order;
  Index AllSeeds;
  Index* Counts;
  LineLabel* Labels;
  Index* StartsLine;
};

/// Keeps the starts and the labels of the particles that start a streakline, and the total.
struct SelectLineStarts {
  CUDAFLOW_HOST_DEVICE void operator()(Index place) const {
    const Index line = LineNumbers[place];
    if (place == Count) {
      LineStarts[line] = Starts[place];
    } else if (LineNumbers[place + 1] > line) {
      LineStarts[line] = Starts[place];
      LineLabels[line] = Labels[place];
    }
  }

  Index Count;
  const Index* LineNumbers;
  const Index* Starts;
  const LineLabel* Labels;
  Index* LineStarts;
  LineLabel* LineLabels;
};

/// Moves a page's points to their places in whole lines. It runs over slots and segments.
struct GatherTrail {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& item) const {
    const Segment& segment = Segments[item[1]];
    if (item[0] >= segment.Count) {
      return;
    }
    const Index* start = Starts + Order.PlaceOf(segment.Slot);
    const Index from = segment.PageOffset + item[0];
    if (const Index to = start[0] + segment.FirstPoint + item[0]; to < start[1]) {
      Points[to] = Page[from];
      if (Cells != nullptr) {
        Cells[to] = PageCells[from];
      }
      if (Sources != nullptr) {
        Sources[to] = {Rows + from * RowLength, nullptr, 1, segment.Slot};
      }
    }
  }

  const Segment* Segments;
  const TrailPoint* Page;
  const double* Rows;
  Index RowLength;
  ParticleOrder Order;
  const Index* Starts;
  TrailPoint* Points;
  PointSource* Sources;
  const int* PageCells;
  int* Cells;
};

struct WritePoints {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const TrailPoint point = Trail[i];
    Points.Store(3 * i, Space.Shown(point.Position));
    Times[i] = point.Time;
  }

  const TrailPoint* Trail;
  Metric Space;
  AnyOutput Points;
  double* Times;
};

} // namespace cudaflow
