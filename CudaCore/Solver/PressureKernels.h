#pragma once

#include "Solver/CompactStencil.h"

namespace cudaflow {

/// Adds a time step's part to the rate of change, which is NaN unless all steps have fluid.
struct AddToRate {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    const Index i = Offset(On.Size, node);
    const bool isFluid = On.KindOf(node) == NodeKind::Fluid;
    Rates[i] = (IsFirst ? Vec3d{} : Rates[i]) +
               (isFluid ? Weight * On.Vector(Velocity, node) : Vec3d{NaN, NaN, NaN});
  }

  StencilView On;
  AnyValues Velocity;
  double Weight;
  bool IsFirst;
  Vec3d* Rates;
};

/// The momentum equation's gradient of pressure along the grid's axes, in place of any rates. It is
/// NaN where the fluid is too thin for the derivatives. Returns the largest component.
struct FindPressureGradient {
  static constexpr int Reach = 3;

  struct Derivatives {
    Vec3d First;
    Vec3d Second;
  };

  /// Of the parabola through three fluid nodes in a row, with this one in the middle if it can be.
  /// At an edge the second derivative takes a fourth node, to be of second order too.
  CUDAFLOW_HOST_DEVICE Derivatives Along(const Vec3i& node, int a, const Vec3d& velocity) const {
    const Neighbours::Step next = Round.From(node, a, true);
    const Neighbours::Step previous = Round.From(node, a, false);
    const Neighbours::Step near = next.Exists() ? next : previous;
    const Vec3d unknown{NaN, NaN, NaN};
    if (!near.Exists()) {
      return {unknown, unknown};
    }
    const bool isMiddle = next.Exists() && previous.Exists();
    const Neighbours::Step far = isMiddle ? previous : Round.From(near.Node, a, next.Exists());
    const double toNear = Unit / near.InverseGap;
    const Vec3d nearSlope = 1 / toNear * (Round.On.Vector(Velocity, near.Node) - velocity);
    if (!far.Exists()) {
      return {nearSlope, unknown};
    }
    const double toFar = Unit / far.InverseGap + (isMiddle ? 0 : toNear);
    const Vec3d farSlope = 1 / toFar * (Round.On.Vector(Velocity, far.Node) - velocity);
    const Vec3d bend = 1 / (toFar - toNear) * (farSlope - nearSlope);
    Derivatives found{nearSlope - toNear * bend, 2.0 * bend};
    if (const Neighbours::Step last = Round.From(far.Node, a, next.Exists());
        !isMiddle && last.Exists()) {
      const double toLast = toFar + Unit / last.InverseGap;
      const Vec3d lastSlope = 1 / toLast * (Round.On.Vector(Velocity, last.Node) - velocity);
      const Vec3d third =
          1 / (toLast - toFar) * (1 / (toLast - toNear) * (lastSlope - nearSlope) - bend);
      found.Second = found.Second - 2 * (toNear + toFar) * third;
    }
    return found;
  }

  CUDAFLOW_HOST_DEVICE Greatest operator()(const Vec3i& node) const {
    if (!Round.IsFluid(node)) {
      return {};
    }
    const StencilView& on = Round.On;
    const Vec3d velocity = on.Vector(Velocity, node);
    Vec3d force = HasRates ? -Density * Gradients[Round.At(node)] : Vec3d{};
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      if (const Tap& tap = on.Taps[a][node[a]]; tap.Lo != tap.Hi) {
        const Derivatives along = Along(node, a, velocity);
        force = force - Density * Dot(on.Axes[a], velocity) * along.First;
        force = Viscosity > 0 ? force + Viscosity * along.Second : force;
      }
    }
    Gradients[Round.At(node)] = Apply(on.Axes, force);
    return {IsFinite(force) ? Max(std::abs(force[0]), Max(std::abs(force[1]), std::abs(force[2])))
                            : 0};
  }

  Neighbours Round;
  AnyValues Velocity;
  /// The shortest cell side.
  double Unit;
  double Density;
  double Viscosity;
  bool HasRates;
  Vec3d* Gradients;
};

/// For FitPotential. A node with no gradient takes the mean of its neighbours'.
struct PressureSlopes {
  CUDAFLOW_HOST_DEVICE double operator()(const Vec3i& node, int a) const {
    const double own = Gradients[Round.At(node)][a];
    if (std::isfinite(own)) {
      return own;
    }
    double sum = 0;
    int count = 0;
    Round.Visit(node, [&](int /*axis*/, const Neighbours::Step& step) {
      const double other = Gradients[Round.At(step.Node)][a];
      sum += std::isfinite(other) ? other : 0;
      count += std::isfinite(other) ? 1 : 0;
    });
    return sum / Max(1, count);
  }

  Neighbours Round;
  const Vec3d* Gradients;
};

} // namespace cudaflow
