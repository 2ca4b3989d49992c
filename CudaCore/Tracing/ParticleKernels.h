#pragma once

#include "Runtime/Body.h"
#include "Sampling/SampleKernels.h"
#include "Tracing/Stepper.h"

namespace cudaflow {

/// Starts a run of lines that go the same way.
struct SeedParticles {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Cell<double> cell = Seeds.Locate(i);
    Particle p = Model;
    p.Id += i;
    p.Position = Seeds.Points[i];
    if (cell.Where == Whereabouts::Outside) {
      p.State = ParticleState::SeedOutside;
    } else if (SnapsToFaces) {
      p.Position = Faces.Snap(p.Position, 0);
    }
    Particles[i] = p;
    Active[i] = FirstSlot + static_cast<int>(i);
  }

  Probes Seeds;
  Enclosure Faces;
  bool SnapsToFaces;
  Particle Model;
  int FirstSlot;
  Particle* Particles;
  int* Active;
};

/// Counts the moving particles, and gives keys that sort them along a Z-curve through the grid
/// with the others last. Neighbouring threads then read neighbouring cells.
struct RankParticles {
  static constexpr int BitsPerAxis = 7;
  static constexpr int KeyBits = 3 * BitsPerAxis + 1;

  CUDAFLOW_HOST_DEVICE Sum<int> operator()(Index i) const {
    const Particle& p = Particles[Active[i]];
    if (p.State != ParticleState::Moving) {
      Keys[i] = 1U << (KeyBits - 1);
      return {0};
    }
    const Vec3i node = Space.Locate(Space.Local(p.Position)).Lo;
    std::uint32_t key = 0;
    for (int bit = 0; bit < BitsPerAxis; ++bit) {
      CUDAFLOW_UNROLL
      for (int a = 0; a < 3; ++a) {
        key |= static_cast<std::uint32_t>((node[a] >> (bit + DroppedBits)) & 1) << (3 * bit + a);
      }
    }
    Keys[i] = key;
    return {1};
  }

  Locator<double> Space;
  int DroppedBits;
  const Particle* Particles;
  const int* Active;
  std::uint32_t* Keys;
};

/// The points that one launch added to one line.
struct Segment {
  Index FirstPoint;
  int Line;
  int Count;
};

/// Room for one launch's points: `Slots` for each particle. Null when only end points are wanted.
struct TrailPageView {
  TrailPoint* Points = nullptr;
  Segment* Segments = nullptr;
  int Slots = 0;
};

/// Tells whether two positions would become the same output point.
struct PointRounding {
  CUDAFLOW_HOST_DEVICE bool Merges(const Vec3d& a, const Vec3d& b) const {
    return ToFloat ? Cast<float>(Origin + a) == Cast<float>(Origin + b) : Origin + a == Origin + b;
  }

  Vec3d Origin;
  bool ToFloat;
};

template <class Velocity, class Scheme>
struct AdvanceParticles {
  static constexpr bool LongRunning = true;

  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const int line = Active[i];
    Particle p = Particles[line];
    const Index firstPoint = p.Points;
    int recorded = 0;
    const auto record = [&] { Trail.Points[i * Trail.Slots + recorded++] = {p.Position, p.Time}; };

    Stepper<Velocity, Scheme> stepper(Field, Method, Rules);
    stepper.Resume(p);
    int stepsLeft = Trail.Slots;
    if (p.Steps == 0 && p.State == ParticleState::MetMissingData) {
      p.State = ParticleState::SeedInMissingData;
    } else if (Trail.Points != nullptr && p.Points == 0) {
      record();
      --stepsLeft;
    }
    // A launch is kept short: between launches particles are sorted, and an abort is seen.
    for (; stepsLeft > 0 && p.State == ParticleState::Moving; --stepsLeft) {
      const Vec3d before = p.Position;
      if (stepper.Step(p) && Trail.Points != nullptr && !Rounding.Merges(before, p.Position)) {
        record();
      }
    }
    p.Points += recorded;
    Particles[line] = p;
    if (Trail.Segments != nullptr) {
      Trail.Segments[i] = {firstPoint, line, recorded};
    }
  }

  Velocity Field;
  Scheme Method;
  StepRules Rules;
  PointRounding Rounding;
  Particle* Particles;
  const int* Active;
  TrailPageView Trail;
};

} // namespace cudaflow
