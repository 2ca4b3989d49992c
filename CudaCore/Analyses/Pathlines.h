#pragma once

#include "Analyses/Lines.h"
#include "Particles/ParticleTracer.h"

namespace cudaflow {

/// The numbers are stored in users' state files.
enum class PathOutput : std::uint8_t { Pathlines = 0, Particles = 1, Streaklines = 2 };

struct PathJob {
  FlowSeries Series;
  /// World positions: all of them, on every rank. Each rank follows its share.
  ArrayView Seeds;
  /// Its releases follow from the two below.
  Schedule Times;
  PathOutput Output = PathOutput::Pathlines;
  /// For streaklines. With 0 there is a release at each slice.
  double ReleaseInterval = 0;
  /// When particles and streaklines are shown; kept between the start and the end.
  double Time = 0;
  bool WrapPeriodicLines = true;
};

struct Paths : Lines {
  Grid Geometry;
};

/// `tracer` is where the last frame of the same job left off, or null. It is left where this one
/// ends, or null if there is nothing to go on from.
Paths FollowParticles(Context& context, const PathJob& job,
                      std::unique_ptr<ParticleTracer>& tracer);

CostEstimate EstimateCost(const PathJob& job);

} // namespace cudaflow
