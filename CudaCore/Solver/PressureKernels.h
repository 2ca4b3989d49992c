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

/// The momentum equation's gradient of pressure along the grid's axes, in place of any rates. It
/// leaves out a term that the fluid is too thin or too brief for. Returns the largest component.
struct FindPressureGradient {
  static constexpr int Reach = 3;

  struct Derivatives {
    Vec3d First;
    Vec3d Second;
  };

  /// Of the parabola through three fluid nodes in a row, with this one in the middle if it can be.
  /// At an edge the second derivative takes a fourth node, to be of second order too.
  CUDAFLOW_HOST_DEVICE Derivatives Along(const Vec3i& node, int a, const Vec3d& velocity) const {
    const FluidNeighbours::Step next = Round.From(node, a, true);
    const FluidNeighbours::Step previous = Round.From(node, a, false);
    const FluidNeighbours::Step near = next.Exists() ? next : previous;
    const Vec3d unknown{NaN, NaN, NaN};
    if (!near.Exists()) {
      return {unknown, unknown};
    }
    const bool isMiddle = next.Exists() && previous.Exists();
    const FluidNeighbours::Step far = isMiddle ? previous : Round.From(near.Node, a, next.Exists());
    const double toNear = Unit / near.InverseGap;
    const Vec3d nearSlope = 1 / toNear * (Round.On.Vector(Velocity, near.Node) - velocity);
    if (!far.Exists()) {
      return {nearSlope, unknown};
    }
    const double toFar = Unit / far.InverseGap + (isMiddle ? 0 : toNear);
    const Vec3d farSlope = 1 / toFar * (Round.On.Vector(Velocity, far.Node) - velocity);
    const Vec3d bend = 1 / (toFar - toNear) * (farSlope - nearSlope);
    Derivatives found{nearSlope - toNear * bend, 2.0 * bend};
    if (const FluidNeighbours::Step last = Round.From(far.Node, a, next.Exists());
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
    Vec3d force{};
    bool isWhole = true;
    const auto add = [&](const Vec3d& term) {
      force = IsFinite(term) ? force + term : force;
      isWhole = isWhole && IsFinite(term);
    };
    add(HasRates ? -Density * Gradients[Round.At(node)] : Vec3d{});
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      if (const Tap& tap = on.Taps[a][node[a]]; tap.Lo != tap.Hi) {
        const Derivatives along = Along(node, a, velocity);
        add(-Density * Dot(on.Axes[a], velocity) * along.First);
        add(Viscosity > 0 ? Viscosity * along.Second : Vec3d{});
      }
    }
    Gradients[Round.At(node)] = Apply(on.Axes, force);
    AreWhole[Round.At(node)] = isWhole;
    return {Max(std::abs(force[0]), Max(std::abs(force[1]), std::abs(force[2])))};
  }

  FluidNeighbours Round;
  AnyValues Velocity;
  /// The shortest cell side.
  double Unit;
  double Density;
  double Viscosity;
  bool HasRates;
  Vec3d* Gradients;
  bool* AreWhole;
};

/// A gradient that lacks a term becomes the mean of its neighbours' that do not. Returns 1 if there
/// is no such neighbour.
struct BorrowGradient {
  CUDAFLOW_HOST_DEVICE Sum<Index> operator()(const Vec3i& node) const {
    if (!Round.IsFluid(node) || AreWhole[Round.At(node)]) {
      return {};
    }
    Vec3d sum{};
    double count = 0;
    Round.Visit(node, [&](int /*axis*/, const FluidNeighbours::Step& step) {
      if (AreWhole[Round.At(step.Node)]) {
        sum = sum + Gradients[Round.At(step.Node)];
        ++count;
      }
    });
    if (count > 0) {
      Gradients[Round.At(node)] = 1 / count * sum;
    }
    return {count > 0 ? 0 : 1};
  }

  FluidNeighbours Round;
  const bool* AreWhole;
  Vec3d* Gradients;
};

/// For FitPotential.
struct PressureSlopes {
  CUDAFLOW_HOST_DEVICE double operator()(const Vec3i& node, int a) const {
    return Gradients[Offset(Size, node)][a];
  }

  Vec3i Size;
  const Vec3d* Gradients;
};

} // namespace cudaflow
