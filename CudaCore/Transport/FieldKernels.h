#pragma once

// The kernels that change what is carried in place, or take it to and from the user's arrays.

#include "Runtime/Body.h"
#include "Solver/StencilView.h"
#include "Transport/NodeSpace.h"

namespace cudaflow {

/// With a null array, the values are 0.
struct LoadValues {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    for (int c = 0; c < Components; ++c) {
      const double value = Array.Data != nullptr ? On.Value(Array, node, c, Components) : 0;
      const bool takesPart = On.KindOf(node) == NodeKind::Fluid && std::isfinite(value);
      Values[Offset(On.Size, node) * Components + c] = takesPart ? value : NaN;
    }
  }

  StencilView On;
  AnyValues Array;
  int Components;
  double* Values;
};

/// Runs over the output array. A node that takes no part gets its original value, or 0.
struct StoreValues {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& item) const {
    for (int c = 0; c < Components; ++c) {
      const Index target = Offset(On.ArraySize, item) * Components + c;
      const double value = Values[Offset(On.Size, On.NodeOf(item)) * Components + c];
      Output.Store<1>(
          target, {!std::isnan(value) ? value : (Original.Data != nullptr ? Original[target] : 0)});
    }
  }

  StencilView On;
  const double* Values;
  int Components;
  AnyValues Original;
  AnyOutput Output;
};

/// Turns vectors into the grid's axes, with 0 where there is no fluid and through walls.
struct LoadVelocity {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    const bool moves = Array.Data != nullptr && On.KindOf(node) == NodeKind::Fluid;
    for (int a = 0; a < 3; ++a) {
      Velocity[3 * Offset(On.Size, node) + a] =
          moves && On.IsFree(node, a) ? On.Along(Array, node, a) : 0;
    }
  }

  StencilView On;
  AnyValues Array;
  double* Velocity;
};

/// Runs over the output array.
struct StoreVelocity {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& item) const {
    const Vec3d local = AnyValues{Velocity}.Load<3>(3 * Offset(On.Size, On.NodeOf(item)));
    Output.Store(3 * Offset(On.ArraySize, item),
                 On.Oriented ? Apply(Transpose(On.Axes), local) : local);
  }

  StencilView On;
  const double* Velocity;
  AnyOutput Output;
};

struct FlowSpeed {
  CUDAFLOW_HOST_DEVICE void Merge(const FlowSpeed& other) {
    SquaredCellRate = Max(SquaredCellRate, other.SquaredCellRate);
    Peak = Max(Peak, other.Peak);
  }

  double CellRate() const { return std::sqrt(SquaredCellRate); }

  double SquaredCellRate = 0;
  /// The largest component.
  double Peak = 0;
};

struct MeasureSpeed {
  CUDAFLOW_HOST_DEVICE FlowSpeed operator()(const Vec3i& node) const {
    const Vec3d v = AnyValues{Velocity}.Load<3>(3 * Offset(Space.Size, node));
    const Vec3d cells =
        MakeVec<3>([&](int a) { return v[a] * Space.Beside[a][node[a]].InverseGap; });
    return {IsFinite(v) ? Dot(cells, cells) : Infinity,
            Max(std::abs(v[0]), Max(std::abs(v[1]), std::abs(v[2])))};
  }

  NodeSpace Space;
  const double* Velocity;
};

struct CountChangedSolids {
  CUDAFLOW_HOST_DEVICE Sum<Index> operator()(Index i) const {
    return {Index{(Before[i] == NodeKind::Solid) != (After[i] == NodeKind::Solid)}};
  }

  const NodeKind* Before;
  const NodeKind* After;
};

/// Writes a source's concentration, and returns the greatest in the fluid. A sphere's edge is two
/// cells wide, so that it has no steps.
struct DrawSource {
  CUDAFLOW_HOST_DEVICE Greatest operator()(const Vec3i& node) const {
    double value = 0;
    if (Array.Data != nullptr) {
      value = On.Value(Array, node, 0, 1);
    } else {
      const Vec3d apart = MakeVec<3>([&](int a) {
        const MeshAxis<double>& axis = Space.Axes[a];
        const double d = axis.InverseSpacing != 0 ? axis.CoordinateOf(node[a]) - Centre[a] : 0;
        return d - (axis.High - axis.Low) * std::round(d * axis.InversePeriod);
      });
      const Vec3d inCells =
          MakeVec<3>([&](int a) { return apart[a] * Space.Beside[a][node[a]].InverseGap; });
      const double depth = Norm(inCells) > 0 ? (Radius / Norm(apart) - 1) * Norm(inCells) : 1;
      const double t = Clamp((depth + 1) / 2, 0.0, 1.0);
      value = t * t * (3 - 2 * t);
    }
    value = On.KindOf(node) == NodeKind::Fluid && std::isfinite(value) ? Max(0.0, value) : 0;
    Concentration[Offset(On.Size, node)] = value;
    return {value};
  }

  StencilView On;
  NodeSpace Space;
  /// Null for a sphere.
  AnyValues Array;
  Vec3d Centre;
  double Radius;
  double* Concentration;
};

/// Decay, and then the source, which only ever raises a value to its own.
struct Replenish {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Values[i] = Source != nullptr ? Max(Kept * Values[i], Source[i]) : Kept * Values[i];
  }

  double Kept;
  const double* Source;
  double* Values;
};

/// One explicit step of diffusion.
struct Diffuse {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    const auto at = [&](const Vec3i& where, int c) {
      return Old[Offset(Space.Size, where) * Components + c];
    };
    for (int c = 0; c < Components; ++c) {
      const double own = at(node, c);
      double laplacian = 0;
      CUDAFLOW_UNROLL
      for (int a = 0; a < 3; ++a) {
        const Neighbours& beside = Space.Beside[a][node[a]];
        const double lo = at(WithIndex(node, a, beside.Lo), c) - own;
        const double hi = at(WithIndex(node, a, beside.Hi), c) - own;
        laplacian += (std::isnan(lo) ? 0 : beside.LoWeight * lo) +
                     (std::isnan(hi) ? 0 : beside.HiWeight * hi);
      }
      const bool isHeld = IsVelocity && !On.IsFree(node, c);
      New[Offset(Space.Size, node) * Components + c] = isHeld ? 0 : own + Amount * laplacian;
    }
  }

  StencilView On;
  NodeSpace Space;
  const double* Old;
  int Components;
  bool IsVelocity;
  /// The diffusivity times the step.
  double Amount;
  double* New;
};

} // namespace cudaflow
