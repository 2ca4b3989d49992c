#pragma once

#include "Mesh/Bounds.h"
#include "Particles/Particle.h"

namespace cudaflow {

/// Equal steps in time that all particles take together, between two slices of a flow.
struct TimeSteps {
  /// The time after this many steps from Origin.
  CUDAFLOW_HOST_DEVICE double TimeAt(int step) const { return Origin + step * Size; }

  /// How far a time is from the earlier slice to the later.
  CUDAFLOW_HOST_DEVICE double WeightAt(double time) const { return (time - Earlier) * InverseGap; }

  double Origin;
  /// Negative for backward.
  double Size;
  int First;
  int Count;
  double Earlier;
  /// 0 for a steady flow.
  double InverseGap;
};

/// Classical Runge-Kutta steps through the tracer's cursors. As in the tracer no operation is
/// fused, so that a particle goes the same way on every device.
///
/// A particle that is LeftBlock keeps in its Points how many of the steps it has behind it.
template <class Velocity>
struct AdvectParticles {
  static constexpr bool LongRunning = true;

  struct Cursors {
    typename Velocity::Cursor Earlier;
    typename Velocity::Cursor Later;
  };

  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Index slot = Active != nullptr ? Active[i] : i;
    Particle& stored = Particles[slot];
    TrailPoint point{stored.Position, stored.Time};
    ParticleState state = stored.State;
    Cursors cursors;
    int taken = 0;
    const auto first = static_cast<int>(stored.Points);
    int step = first;
    for (; step < Steps.Count && (state == ParticleState::Moving || Trail != nullptr); ++step) {
      Vec3d move{};
      if (state == ParticleState::Moving) {
        state = FindMove(cursors, point.Position, Steps.TimeAt(Steps.First + step), move);
      }
      if (state == ParticleState::LeftBlock) {
        break;
      }
      if (state == ParticleState::Moving) {
        taken += Arrive(point, move, Steps.First + step, state) ? 1 : 0;
      }
      if (Trail != nullptr) {
        Trail[slot * Steps.Count + step - first] = point;
      }
    }
    stored.Position = point.Position;
    stored.Time = point.Time;
    stored.State = state;
    stored.Steps += taken;
    stored.Points = state == ParticleState::LeftBlock ? step : 0;
  }

  CUDAFLOW_HOST_DEVICE ParticleState FindMove(Cursors& cursors, const Vec3d& start, double time,
                                              Vec3d& move) const {
    Vec3d slope{};
    CUDAFLOW_NO_UNROLL
    for (int stage = 0; stage < 4; ++stage) {
      const bool outer = stage == 0 || stage == 3;
      const double ahead = (stage == 0 ? 0 : outer ? 1 : 0.5) * Steps.Size;
      const Vec3d position = start + ahead * slope;
      const auto blend = [&](const auto& sample) {
        ParticleState state = sample(cursors.Earlier, Earlier, slope);
        if (state == ParticleState::Moving && Steps.InverseGap != 0) {
          Vec3d later{};
          state = sample(cursors.Later, Later, later);
          slope = Lerp(slope, later, Steps.WeightAt(time + ahead));
        }
        const bool hasNone = state != ParticleState::Moving || !IsFinite(slope);
        // Beyond the faces the velocity is clamped.
        return hasNone && state != ParticleState::LeftBlock ? ParticleState::MetMissingData : state;
      };
      ParticleState state = blend([&](auto& cursor, const Velocity& field, Vec3d& velocity) {
        return cursor.Sample(field, position, time + ahead, velocity);
      });
      if (state == ParticleState::MetMissingData) {
        state = blend([&](auto& cursor, const Velocity& field, Vec3d& velocity) {
          return cursor.SampleOnFace(field, position, velocity);
        });
      }
      if (state != ParticleState::Moving) {
        return state;
      }
      move = move + (outer ? 1.0 / 6 : 1.0 / 3) * slope;
    }
    move = Steps.Size * move;
    return ParticleState::Moving;
  }

  /// Takes the move, or the part of it up to a face. Returns whether the particle went anywhere.
  CUDAFLOW_HOST_DEVICE bool Arrive(TrailPoint& point, const Vec3d& move, int step,
                                   ParticleState& state) const {
    Vec3d end = point.Position + move;
    if (!Faces.Contains(end)) {
      const Vec3d beyond = end - Faces.Snap(end, 0);
      const double reach = Faces.Reach(point.Position, move);
      if (reach < 1 && Dot(beyond, beyond) > Square(Margin)) {
        state = ParticleState::LeftDomain;
        point = {Faces.Snap(point.Position + reach * move, Margin),
                 Steps.TimeAt(step) + reach * Steps.Size};
        return reach > 0;
      }
      end = end - beyond; // rounding in the data has pushed it through a wall
    }
    point = {end, Steps.TimeAt(step + 1)};
    return true;
  }

  Velocity Earlier;
  Velocity Later;
  TimeSteps Steps;
  Bounds Faces;
  double Margin;
  Particle* Particles;
  /// Null for all, in order.
  const int* Active;
  /// Unless null, gets Steps.Count points for each particle, moving or not.
  TrailPoint* Trail;
};

} // namespace cudaflow
