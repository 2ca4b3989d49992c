#pragma once

#include "Base/Values.h"
#include "Field/Blanking.h"
#include "Projection/Stencil.h"

namespace cudaflow {

enum class NodeKind : std::uint8_t { Fluid, Solid, Missing };

CUDAFLOW_HOST_DEVICE inline Vec3i WithIndex(Vec3i node, int axis, int index) {
  node[axis] = index;
  return node;
}

/// A Stencil, and the arrays that lie on it, as kernels see them.
struct StencilView {
  /// Calls `visit(offset)` for each tuple of the arrays that stands for this node: more than one
  /// where a periodic axis repeats its end.
  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void VisitCopies(const Vec3i& node, const Visitor& visit) const {
    const Vec3i extra =
        MakeVec<3>([&](int a) { return node[a] == 0 ? ArraySize[a] - Size[a] : 0; });
    for (int k = 0; k <= extra[2]; ++k) {
      for (int j = 0; j <= extra[1]; ++j) {
        for (int i = 0; i <= extra[0]; ++i) {
          visit(Offset(ArraySize, node + Vec3i{i, j, k} * Size));
        }
      }
    }
  }

  /// The mean of a node's copies.
  CUDAFLOW_HOST_DEVICE double Value(const AnyValues& vectors, const Vec3i& node, int c) const {
    if (ArraySize == Size) {
      return vectors[3 * Offset(Size, node) + c];
    }
    double sum = 0;
    int copies = 0;
    VisitCopies(node, [&](Index i) {
      sum += vectors[3 * i + c];
      ++copies;
    });
    return sum / copies;
  }

  CUDAFLOW_HOST_DEVICE Vec3d Vector(const AnyValues& vectors, const Vec3i& node) const {
    return MakeVec<3>([&](int c) { return Value(vectors, node, c); });
  }

  /// The component along one of the grid's axes.
  CUDAFLOW_HOST_DEVICE double Along(const AnyValues& vectors, const Vec3i& node, int axis) const {
    return Oriented ? Dot(Axes[axis], Vector(vectors, node)) : Value(vectors, node, axis);
  }

  /// `component(node, axis)` gives the field.
  template <class Component>
  CUDAFLOW_HOST_DEVICE double Divergence(const Vec3i& node, const Component& component) const {
    double sum = 0;
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      const Tap& tap = Taps[a][node[a]];
      if (tap.Lo != tap.Hi) {
        sum += tap.InverseLength * (component(WithIndex(node, a, tap.Hi), a) -
                                    component(WithIndex(node, a, tap.Lo), a));
      }
    }
    return sum;
  }

  CUDAFLOW_HOST_DEVICE NodeKind KindOf(const Vec3i& node) const {
    return Kinds[Offset(Size, node)];
  }

  /// Whether the projection may change this component; if not, it is 0.
  CUDAFLOW_HOST_DEVICE bool IsFree(const Vec3i& node, int axis) const {
    return KindOf(node) != NodeKind::Solid && !Taps[axis][node[axis]].OnWall;
  }

  CUDAFLOW_HOST_DEVICE double Weight(const Vec3i& node) const {
    return Taps[0][node[0]].Width * Taps[1][node[1]].Width * Taps[2][node[2]].Width;
  }

  /// Flipping every second node along the axes that have faces makes the matrix a Laplacian.
  CUDAFLOW_HOST_DEVICE double Sign(const Vec3i& node) const {
    const Vec3i odd = MakeVec<3>([&](int a) { return Periodic[a] != 0 ? 0 : node[a] % 2; });
    return (odd[0] + odd[1] + odd[2]) % 2 == 0 ? 1 : -1;
  }

  Vec3i Size;
  Vec3i ArraySize;
  Vec3i Periodic;
  Vec3<const Tap*> Taps;
  /// The grid's axes as unit world vectors.
  Mat3d Axes;
  bool Oriented;
  NodeKind* Kinds;
};

struct Census {
  CUDAFLOW_HOST_DEVICE void Merge(const Census& other) {
    Peak = Max(Peak, other.Peak);
    FluidNodes += other.FluidNodes;
  }

  /// The largest component in the fluid.
  double Peak = 0;
  Index FluidNodes = 0;
};

struct ClassifyNodes {
  CUDAFLOW_HOST_DEVICE Census operator()(const Vec3i& node) const {
    bool masked = false;
    bool blank = false;
    On.VisitCopies(node, [&](Index i) {
      masked = masked || (Mask.Data != nullptr && !(Mask[i] > Threshold));
      blank = blank || (Where == Centring::Cells ? Hidden.FlagsCell(i) : Hidden.FlagsPoint(i));
    });
    if (Where == Centring::Cells) {
      const Vec3i opposite =
          MakeVec<3>([&](int a) { return Min(node[a] + 1, Hidden.Size[a] - 1); });
      blank = blank || Hidden.FlagsCorner(node, opposite);
    }
    const Vec3d v = On.Vector(Velocity, node);
    const NodeKind unmasked = blank || !IsFinite(v) ? NodeKind::Missing : NodeKind::Fluid;
    const NodeKind kind = masked ? MaskedKind : unmasked;
    On.Kinds[Offset(On.Size, node)] = kind;
    if (kind != NodeKind::Fluid) {
      return {};
    }
    return {Max(std::abs(v[0]), Max(std::abs(v[1]), std::abs(v[2]))), 1};
  }

  StencilView On;
  AnyValues Velocity;
  AnyValues Mask;
  double Threshold;
  NodeKind MaskedKind;
  Blanking Hidden;
  Centring Where;
};

struct TwoSums {
  CUDAFLOW_HOST_DEVICE void Merge(const TwoSums& other) {
    First += other.First;
    Second += other.Second;
  }

  double First = 0;
  double Second = 0;
};

/// Writes the matrix's flags and the right-hand side. Returns |b|^2 and |v|^2.
struct SetUpEquations {
  CUDAFLOW_HOST_DEVICE TwoSums operator()(const Vec3i& node) const {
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
    return {b * b, Dot(v, v)};
  }

  StencilView On;
  AnyValues Velocity;
  double Scale;
  std::uint8_t* Flags;
  double* B;
};

/// Runs over the output array. Returns the weighted squares of the change and of the input.
struct SubtractGradient {
  CUDAFLOW_HOST_DEVICE TwoSums operator()(const Vec3i& item) const {
    const Vec3i node = MakeVec<3>([&](int a) { return item[a] == On.Size[a] ? 0 : item[a]; });
    const NodeKind kind = On.KindOf(node);
    Vec3d u = kind == NodeKind::Missing ? Vec3d{NaN, NaN, NaN} : Vec3d{};
    TwoSums sums;
    if (kind == NodeKind::Fluid) {
      const Vec3d v = On.Vector(Velocity, node);
      Vec3d change = MakeVec<3>(
          [&](int a) { return On.IsFree(node, a) ? Gradient(node, a) : Dot(On.Axes[a], v); });
      change = On.Oriented ? Apply(Transpose(On.Axes), change) : change;
      u = v - change;
      const double weight = item == node ? On.Weight(node) : 0;
      sums = {weight * Dot(Scale * change, Scale * change), weight * Dot(Scale * v, Scale * v)};
    }
    Output.Store(3 * Offset(On.ArraySize, item), u);
    return sums;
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
  AnyValues Velocity;
  double Scale;
  /// Null if there was nothing to solve.
  const double* X;
  double XScale;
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
