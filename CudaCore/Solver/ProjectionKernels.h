#pragma once

#include "Mesh/Blanking.h"
#include "Runtime/Body.h"
#include "Solver/StencilView.h"

namespace cudaflow {

struct FluidSummary {
  CUDAFLOW_HOST_DEVICE void Merge(const FluidSummary& other) {
    Peak = Max(Peak, other.Peak);
    FluidNodes += other.FluidNodes;
  }

  /// The largest component in the fluid.
  double Peak = 0;
  Index FluidNodes = 0;
};

struct ClassifyNodes {
  CUDAFLOW_HOST_DEVICE FluidSummary operator()(const Vec3i& node) const {
    bool masked = false;
    bool open = false;
    bool blank = false;
    On.VisitCopies(node, [&](Index i) {
      masked = masked || (Mask.Data != nullptr && !InMask.Keeps(Mask[i]));
      open = open || (Openings.Data != nullptr && Openings[i] > 0.5);
      blank = blank || (Where == Association::Cells ? Hidden.FlagsCell(i) : Hidden.FlagsPoint(i));
    });
    if (Where == Association::Cells) {
      const Vec3i opposite =
          MakeVec<3>([&](int a) { return Min(node[a] + 1, Hidden.Size[a] - 1); });
      blank = blank || Hidden.FlagsCorner(node, opposite);
    }
    const Vec3d v = Velocity.Data != nullptr ? On.Vector(Velocity, node) : Vec3d{};
    const NodeKind unmasked = blank || !IsFinite(v) ? BlankKind : NodeKind::Fluid;
    const NodeKind kind = masked ? (open ? BlankKind : MaskedKind) : unmasked;
    On.Kinds[Offset(On.Size, node)] = kind;
    if (kind != NodeKind::Fluid || !On.Counts(node)) {
      return {};
    }
    return {Max(std::abs(v[0]), Max(std::abs(v[1]), std::abs(v[2]))), 1};
  }

  StencilView On;
  AnyValues Velocity;
  AnyValues Mask;
  AnyValues Openings;
  MaskRule InMask;
  NodeKind MaskedKind;
  NodeKind BlankKind;
  Blanking Hidden;
  Association Where;
};

/// Counts the nodes whose flow is fast and goes squarely through a flat part of a solid, as it does
/// at the end of a vessel. The steps of a slanting wall are not flat.
struct CountSealedNodes {
  CUDAFLOW_HOST_DEVICE Sum<Index> operator()(const Vec3i& node) const {
    if (!On.Counts(node) || On.KindOf(node) != NodeKind::Fluid) {
      return {};
    }
    const auto beside = [&](const Vec3i& from, int side) {
      const Tap& tap = On.Taps[side / 2][from[side / 2]];
      return WithIndex(from, side / 2, side % 2 == 0 ? tap.Lo : tap.Hi);
    };
    bool isSealed = false;
    CUDAFLOW_NO_UNROLL
    for (int side = 0; side < 6; ++side) {
      const Vec3i wall = beside(node, side);
      bool isCap = On.KindOf(wall) == NodeKind::Solid &&
                   std::abs(On.Along(Velocity, node, side / 2)) >
                       Max(LeastSpeed, 0.7 * Norm(On.Vector(Velocity, node)));
      for (int other = 0; other < 6 && isCap; ++other) {
        isCap = other / 2 == side / 2 || (On.KindOf(beside(wall, other)) == NodeKind::Solid &&
                                          On.KindOf(beside(node, other)) == NodeKind::Fluid);
      }
      isSealed = isSealed || isCap;
    }
    return {isSealed ? 1 : 0};
  }

  StencilView On;
  AnyValues Velocity;
  double LeastSpeed;
};

/// Writes the matrix's flags, but for the halo's, and the right-hand side. Returns |b|^2 and |v|^2.
struct SetUpEquations {
  CUDAFLOW_HOST_DEVICE Sums<2> operator()(const Vec3i& node) const {
    if (!On.Counts(node)) {
      B[Offset(On.Size, node)] = 0;
      return {};
    }
    unsigned flags = 0;
    bool readsMissing = false;
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      const Tap& tap = On.Taps[a][node[a]];
      if (tap.Lo != tap.Hi) {
        readsMissing = readsMissing || On.KindOf(WithIndex(node, a, tap.Lo)) == NodeKind::Missing ||
                       On.KindOf(WithIndex(node, a, tap.Hi)) == NodeKind::Missing;
        flags |= On.IsFree(WithIndex(node, a, tap.NextVia), a) ? node_flags::Edge(a, true) : 0;
        flags |= On.IsFree(WithIndex(node, a, tap.PreviousVia), a) ? node_flags::Edge(a, false) : 0;
      }
    }
    const auto freePart = [&](const Vec3i& at, int a) {
      return On.IsFree(at, a) ? Scale * On.Along(Velocity, at, a) : 0;
    };
    const Index i = Offset(On.Size, node);
    const double b =
        readsMissing ? 0 : -On.Sign(node) * On.Weight(node) * On.Divergence(node, freePart);
    Flags[i] = static_cast<std::uint8_t>(readsMissing ? node_flags::HeldAtZero : flags);
    B[i] = b;
    const Vec3d v =
        On.KindOf(node) == NodeKind::Fluid ? Scale * On.Vector(Velocity, node) : Vec3d{};
    return {{b * b, Dot(v, v)}};
  }

  StencilView On;
  AnyValues Velocity;
  double Scale;
  std::uint8_t* Flags;
  double* B;
};

/// What a projection takes from the fluid's vectors, once its equations are solved.
struct Correction {
  CUDAFLOW_HOST_DEVICE Vec3d At(const Vec3i& node, const Vec3d& vector) const {
    const Vec3d change = MakeVec<3>(
        [&](int a) { return On.IsFree(node, a) ? Gradient(node, a) : Dot(On.Axes[a], vector); });
    return On.Oriented ? Apply(Transpose(On.Axes), change) : change;
  }

  CUDAFLOW_HOST_DEVICE double Gradient(const Vec3i& node, int a) const {
    if (X == nullptr) {
      return 0;
    }
    const Tap& tap = On.Taps[a][node[a]];
    const double difference = X[Offset(On.Size, WithIndex(node, a, tap.Hi))] -
                              X[Offset(On.Size, WithIndex(node, a, tap.Lo))];
    // Along an axis with faces both taps carry the opposite sign, on the faces too.
    const double sign = On.Periodic[a] != 0 ? On.Sign(node) : -On.Sign(node);
    return sign * XScale * tap.InverseLength * difference;
  }

  StencilView On;
  /// Null if there was nothing to solve.
  const double* X;
  double XScale;
};

/// What a result holds where there is no fluid.
CUDAFLOW_HOST_DEVICE inline Vec3d VectorWithoutFluid(NodeKind kind) {
  return kind == NodeKind::Missing ? Vec3d{NaN, NaN, NaN} : Vec3d{};
}

/// Runs over the output array. Returns the weighted squares of the change and of the input.
struct SubtractGradient {
  CUDAFLOW_HOST_DEVICE Sums<2> operator()(const Vec3i& item) const {
    const StencilView& on = Change.On;
    const Vec3i node = on.NodeOf(item);
    Vec3d u = VectorWithoutFluid(on.KindOf(node));
    Sums<2> sums;
    if (on.KindOf(node) == NodeKind::Fluid) {
      const Vec3d v = on.Vector(Velocity, node);
      const Vec3d change = Change.At(node, v);
      u = v - change;
      const double weight = on.Counts(item) ? on.Weight(node) : 0;
      sums = {{weight * Dot(Scale * change, Scale * change), weight * Dot(Scale * v, Scale * v)}};
    }
    Output.Store(3 * Offset(on.ArraySize, item), u);
    return sums;
  }

  Correction Change;
  AnyValues Velocity;
  double Scale;
  AnyOutput Output;
};

struct DivergenceSums {
  CUDAFLOW_HOST_DEVICE void Merge(const DivergenceSums& other) {
    Squares += other.Squares;
    Peak = Max(Peak, other.Peak);
    Count += other.Count;
  }

  double Squares = 0;
  double Peak = 0;
  Index Count = 0;
};

/// Over the nodes whose divergence the projection controls.
struct MeasureDivergence {
  CUDAFLOW_HOST_DEVICE DivergenceSums operator()(const Vec3i& node) const {
    if ((Flags[Offset(On.Size, node)] & node_flags::HeldAtZero) != 0) {
      return {};
    }
    const double divergence = On.Divergence(
        node, [&](const Vec3i& at, int a) { return Scale * On.Along(Vectors, at, a); });
    if (!std::isfinite(divergence)) {
      return {}; // the input may hold anything in a solid
    }
    return {Square(divergence), std::abs(divergence), 1};
  }

  StencilView On;
  const std::uint8_t* Flags;
  AnyValues Vectors;
  double Scale;
};

} // namespace cudaflow
