#pragma once

#include "Field/VelocityGradient.h"
#include "Particles/Particle.h"

namespace cudaflow {

/// What the flow has made of two Cartesian vectors that started across a line.
struct TangentMap {
  /// Both are exp(LogScale) times as long.
  Vec3d U;
  Vec3d V;
  double LogScale;
  /// Of the volume that they span with the velocity. It follows from the divergence, as their own
  /// cross product is lost to rounding once they have grown.
  double LogVolume;
  double Twist;
  double Time;
};

/// The observer (see AdvanceParticles) that carries a TangentMap along each line, by the
/// exponential of the gradient in the middle of each step. A particle's id is its slot.
struct TangentRecorder {
  /// The map stays here from a launch's first step to its last.
  struct State {
    TangentMap Map;
    bool HasMoved;
  };

  CUDAFLOW_HOST_DEVICE void OnStep(State& state, Index /*item*/, const Vec3d& before,
                                   const Particle& p) const {
    if (!state.HasMoved) {
      state = {Maps[p.Id], true};
    }
    Carry(0.5 * (before + p.Position), p.Position, p.Time, state.Map);
  }

  CUDAFLOW_HOST_DEVICE void OnEnd(const State& state, Index /*item*/, int /*slot*/,
                                  const Particle& stored) const {
    if (state.HasMoved) {
      Maps[stored.Id] = state.Map;
    }
  }

  CUDAFLOW_HOST_DEVICE void Carry(const Vec3d& middle, const Vec3d& end, double time,
                                  TangentMap& map) const {
    const auto [velocity, gradient] = Flow.At(middle);
    const double elapsed = time - map.Time;
    const Mat3d rate = Transpose(gradient);
    const auto carry = [&](const Vec3d& start) {
      Vec3d carried = start;
      CUDAFLOW_UNROLL
      for (int order = 4; order >= 1; --order) {
        carried = start + elapsed / order * Apply(rate, carried);
      }
      return carried;
    };
    map.U = carry(map.U);
    map.V = carry(map.V);
    // A part along the line changes no foot point, but would grow and leak its errors into the
    // rest.
    if (Square(Dot(map.U, velocity)) + Square(Dot(map.V, velocity)) >
        0.1 * (Dot(map.U, map.U) + Dot(map.V, map.V)) * Dot(velocity, velocity)) {
      const Vec3d along = Unit(Flow.At(end).Value);
      map.U = map.U - Dot(map.U, along) * along;
      map.V = map.V - Dot(map.V, along) * along;
    }
    if (const double square = Dot(map.U, map.U) + Dot(map.V, map.V);
        square > 1e40 || square < 1e-40) {
      map.U = 1 / std::sqrt(square) * map.U;
      map.V = 1 / std::sqrt(square) * map.V;
      map.LogScale += std::log(square) / 2;
    }
    map.LogVolume += elapsed * (rate[0][0] + rate[1][1] + rate[2][2]);
    map.Twist += std::abs(elapsed) * Dot(CurlOf(gradient), Unit(velocity)) / (4 * Pi);
    map.Time = time;
  }

  VelocityGradient Flow;
  TangentMap* Maps;
};

} // namespace cudaflow
