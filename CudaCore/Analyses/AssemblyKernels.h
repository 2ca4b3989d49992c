#pragma once

#include "Analyses/Pathlines.h"
#include "Mesh/PeriodicBoundaries.h"

namespace cudaflow {

/// The logged points of a swarm, seed by seed in the order of the output.
struct PathWalk {
  /// Calls `visit(logged point, particle, whether it starts a cell)` for each point of a seed's
  /// output. A line is broken where it jumps a seam or lacks a particle.
  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void operator()(Index seed, const Visitor& visit) const {
    if (Output == PathOutput::Particles) {
      visit(seed, seed, true);
      return;
    }
    // A point is held back until a second one shows that it belongs to a line.
    Index firstPoint = 0;
    Index firstParticle = 0;
    Index run = 0;
    Vec3d turns{};
    const auto add = [&](Index point, Index particle) {
      if (Wraps) {
        const Vec3d here = Faces.TurnsAt(Log[point].Position);
        run = here == turns ? run : 0;
        turns = here;
      }
      if (++run == 1) {
        firstPoint = point;
        firstParticle = particle;
        return;
      }
      if (run == 2) {
        visit(firstPoint, firstParticle, true);
      }
      visit(point, particle, false);
    };
    if (Output == PathOutput::Streaklines) {
      for (Index id = ParticleCount - SeedCount + seed; id >= 0; id -= SeedCount) {
        if (Particles[id].State == ParticleState::Moving) {
          add(id, id);
        } else {
          run = 0;
        }
      }
      return;
    }
    add(seed, seed);
    Index pageStart = ParticleCount;
    const int* pageSteps = Pages;
    for (Index left = Particles[seed].Steps; left > 0; ++pageSteps) {
      for (int step = 0; step < *pageSteps && left > 0; ++step, --left) {
        add(pageStart + seed * *pageSteps + step, seed);
      }
      pageStart += ParticleCount * *pageSteps;
    }
  }

  PathOutput Output;
  bool Wraps;
  PeriodicBoundaries Faces;
  const TrailPoint* Log;
  const int* Pages;
  const Particle* Particles;
  Index ParticleCount;
  /// This rank has SeedCount of all the seeds, from FirstSeed on.
  Index SeedCount;
  Index FirstSeed;
  Index AllSeeds;
};

/// Places in the lists of the output's points and cells.
struct PathPlace {
  Index Point;
  Index Cell;
};

struct CountPaths {
  static constexpr bool LongRunning = true;

  CUDAFLOW_HOST_DEVICE void operator()(Index seed) const {
    PathPlace count{};
    Walk(seed, [&](Index /*point*/, Index /*particle*/, bool startsCell) {
      count = {count.Point + 1, count.Cell + (startsCell ? 1 : 0)};
    });
    Counts[seed] = count;
  }

  PathWalk Walk;
  PathPlace* Counts;
};

/// Where a point of the output comes from.
struct PathSource {
  Index Point;
  Index Particle;
};

/// Lists the sources of the output's points, and writes its cells.
struct OrderPaths {
  static constexpr bool LongRunning = true;

  CUDAFLOW_HOST_DEVICE void operator()(Index seed) const {
    PathPlace next = Starts[seed];
    Walk(seed, [&](Index point, Index particle, bool startsCell) {
      if (startsCell) {
        CellStarts[next.Cell] = next.Point;
        SeedIds[next.Cell] = static_cast<int>(Walk.FirstSeed + seed);
        Reasons[next.Cell++] = PathReasonCode(Walk.Particles[particle].State);
      }
      Sources[next.Point++] = {point, particle};
    });
  }

  PathWalk Walk;
  const PathPlace* Starts;
  PathSource* Sources;
  Index* CellStarts;
  int* SeedIds;
  int* Reasons;
};

struct WritePathPoints {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const PathSource source = Sources[i];
    const TrailPoint point = Walk.Log[source.Point];
    const PeriodicBoundaries& faces = Walk.Faces;
    Points.Store(3 * i,
                 Origin + (Walk.Wraps ? faces.Wrap(point.Position, faces.TurnsAt(point.Position))
                                      : point.Position));
    Times[i] = point.Time;
    const Index release = source.Particle / Walk.SeedCount;
    Ages[i] = std::abs(point.Time - Releases[release]);
    Ids[i] = static_cast<int>(source.Particle + release * (Walk.AllSeeds - Walk.SeedCount) +
                              Walk.FirstSeed);
    Reasons[i] = PathReasonCode(Walk.Particles[source.Particle].State);
  }

  PathWalk Walk;
  const PathSource* Sources;
  const double* Releases;
  Vec3d Origin;
  AnyOutput Points;
  double* Times;
  double* Ages;
  int* Ids;
  int* Reasons;
};

struct GatherTuples {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const char* tuple = From + Sources[i].Point * Bytes;
    for (Index byte = 0; byte < Bytes; ++byte) {
      To[i * Bytes + byte] = tuple[byte];
    }
  }

  const PathSource* Sources;
  Index Bytes;
  const char* From;
  char* To;
};

} // namespace cudaflow
