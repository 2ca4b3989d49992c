#pragma once

#include "Analyses/Lines.h"
#include "Mesh/Metric.h"
#include "Particles/CrossingRecorder.h"

namespace cudaflow {

struct CountCrossings {
  CUDAFLOW_HOST_DEVICE ParticleTally operator()(Index line) const {
    Starts[line] = Counts[line].Count;
    return ParticleTally::Of(Particles[line]);
  }

  const Particle* Particles;
  const CrossingCount* Counts;
  Index* Starts;
};

/// Finds crossings by the secant method, on the length of a step that is taken again. It runs over
/// crossings and lines in three rounds: the first two each start a particle for the advector to
/// take one step with, and the last interpolates between those two ends.
struct RefineCrossings {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& item) const {
    const Index line = item[1];
    const Index i = Starts[line] + item[0];
    if (i >= Starts[line + 1]) {
      return;
    }
    const auto [from, to] = Steps[line * MostCrossings + item[0]];
    const double height = Plane.PlaneBetween(from, to);
    const double chord = Norm(Space.Way(from, to));
    double length = Plane.ShareAt(height, from, to) * chord;
    if (Round == 1) {
      const Particle& tried = Particles[i];
      Found[i] = tried.Position;
      length =
          tried.Steps > 0 ? tried.Length * Plane.ShareAt(height, from, tried.Position) : length;
    }
    if (Round < 2) {
      Particles[i] = {from, 0, 0, Clamp(length, 0.0, 2 * chord), i, 0, 0, -1, 0, {},
                      0,    0, 1, ParticleState::Moving};
      Active[i] = static_cast<int>(i);
      return;
    }
    const Vec3d last = Particles[i].Position;
    Vec3d crossing =
        last + Clamp(Plane.ShareAt(height, last, Found[i]), -1.0, 1.0) * (Found[i] - last);
    if (Particles[i].Steps == 0) { // the shorter step has met missing data
      crossing = Lerp(from, to, Plane.ShareAt(height, from, to));
    }
    Found[i] = crossing - Plane.HeightOf(crossing) * Plane.Normal; // which is the first copy too
  }

  int Round;
  Section Plane;
  Metric Space;
  int MostCrossings;
  const Index* Starts;
  const CrossingStep* Steps;
  Particle* Particles;
  int* Active;
  Vec3d* Found;
};

} // namespace cudaflow
