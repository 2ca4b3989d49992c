#pragma once

// What is carried is held in double, with one tuple for each node. NaN marks a node that takes no
// part: it is never read by its neighbours, and stays NaN.

#include "Field/Corners.h"
#include "Field/Voxels.h"
#include "Particles/RungeKutta.h"
#include "Runtime/Array.h"
#include "Solver/StencilView.h"
#include "Transport/NodeSpace.h"

namespace cudaflow {

/// A velocity along the grid's axes that is linear in time during a step.
struct StepVelocity {
  CUDAFLOW_HOST_DEVICE Vec3d At(const Vec3i& size, const NodeCell& cell, double progress) const {
    const auto blend = [&](const double* vectors) {
      const LinearVoxels<const double*, 3> voxels{vectors, size};
      return KeptCorners<decltype(voxels), double>::Fetch(voxels, cell.Lo, cell.Hi)
          .Blend(cell.Weight);
    };
    return Later == nullptr ? blend(Earlier)
                            : Lerp(blend(Earlier), blend(Later), WeightAt(progress));
  }

  CUDAFLOW_HOST_DEVICE Vec3d AtStart(Index node) const {
    const auto read = [&](const double* v) {
      return MakeVec<3>([&](int a) { return v[3 * node + a]; });
    };
    return Later == nullptr ? read(Earlier) : Lerp(read(Earlier), read(Later), FromWeight);
  }

  CUDAFLOW_HOST_DEVICE double WeightAt(double progress) const {
    return FromWeight + progress * (ToWeight - FromWeight);
  }

  StepVelocity Reversed() const { return {Earlier, Later, ToWeight, FromWeight}; }

  const double* Earlier;
  /// Null for a steady flow.
  const double* Later = nullptr;
  /// The share of Later at the two ends of the step.
  double FromWeight = 0;
  double ToWeight = 0;
};

/// Follows the flow from each node for one step, by Ralston's third-order method.
struct TraceFromNodes {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    const Index i = Offset(Space.Size, node);
    const Vec3d end = Space.Reach(
        node, RungeKuttaStep(
                  RalstonScheme{}, Flow.AtStart(i), Step, [&](const Vec3d& move, double progress) {
                    return Flow.At(Space.Size, Space.Locate(Space.Reach(node, move)), progress);
                  }));
    Ends[i] = Kinds != nullptr ? StopAtSolid(Cast<double>(node), end) : end;
  }

  /// Walks the chord in half cells, so that a long step cannot jump a thin wall.
  CUDAFLOW_HOST_DEVICE Vec3d StopAtSolid(const Vec3d& start, const Vec3d& end) const {
    const Vec3d chord = end - start;
    const double cells = Max(std::abs(chord[0]), Max(std::abs(chord[1]), std::abs(chord[2])));
    const int strides = static_cast<int>(Clamp(std::ceil(2 * cells), 0.0, MostStrides));
    const double stride = Min(1.0 / Max(1, strides), 0.5 / cells);
    for (int taken = 0; taken < strides; ++taken) {
      const NodeCell cell = Space.Locate(start + (taken + 1) * stride * chord);
      const Vec3i nearest =
          MakeVec<3>([&](int a) { return cell.Weight[a] > 0.5 ? cell.Hi[a] : cell.Lo[a]; });
      if (Kinds[Offset(Space.Size, nearest)] != NodeKind::Fluid) {
        return start + taken * stride * chord;
      }
    }
    return strides < MostStrides ? end : start + strides * stride * chord;
  }

  static constexpr double MostStrides = 1024;

  NodeSpace Space;
  StepVelocity Flow;
  /// Negative for the way back.
  double Step;
  /// Null if all is fluid.
  const NodeKind* Kinds;
  Vec3d* Ends;
};

/// One component of what is carried, at the corners of a cell.
struct AdvectedCorners {
  CUDAFLOW_HOST_DEVICE AdvectedCorners(const LinearVoxels<const double*, 1>& values,
                                       const NodeCell& cell)
      : Values(Corners<double, 1>::Fetch(values, cell.Lo, cell.Hi)) {}

  /// NaN if a corner takes no part.
  CUDAFLOW_HOST_DEVICE double Blend(const Vec3d& weight) const { return Values.Blend(weight)[0]; }

  /// Over the corners that take part. NaN if those have no weight.
  CUDAFLOW_HOST_DEVICE double BlendPresent(const Vec3d& weight) const {
    if (const double whole = Blend(weight); !std::isnan(whole)) {
      return whole;
    }
    const Corners<double, 2> present{MakeVec<8>([&](int corner) {
      const double value = Values.Values[corner][0];
      return std::isnan(value) ? Vec<double, 2>{} : Vec<double, 2>{value, 1};
    })};
    const Vec<double, 2> sums = present.Blend(weight);
    return sums[0] / sums[1];
  }

  CUDAFLOW_HOST_DEVICE double Limit(double value) const {
    ValueRange range;
    CUDAFLOW_UNROLL
    for (int corner = 0; corner < 8; ++corner) {
      range.Merge({Values.Values[corner][0], Values.Values[corner][0]});
    }
    return Clamp(value, range.Low, range.High);
  }

  Corners<double, 1> Values;
};

/// The semi-Lagrangian step.
struct CarryValues {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const NodeCell cell = Space.Locate(Departures[i]);
    for (int c = 0; c < Old.Components; ++c) {
      const double own = Old.Data[i * Old.Components + c];
      const AdvectedCorners corners(Old.From(c), cell);
      double value = corners.BlendPresent(cell.Weight);
      value = std::isnan(value) || std::isnan(own) ? own : corners.Limit(value);
      if (cell.Beyond > 0) {
        const double outside =
            Outside.Data == nullptr
                ? 0
                : OutsideScale * AdvectedCorners(Outside.From(c), cell).BlendPresent(cell.Weight);
        const double mixed = value + cell.Beyond * (outside - value);
        value = std::isnan(mixed) ? value : Clamp(mixed, Min(value, outside), Max(value, outside));
      }
      New[i * Old.Components + c] = value;
    }
  }

  NodeSpace Space;
  const Vec3d* Departures;
  LinearVoxels<const double*, 1> Old;
  /// What lies one cell beyond an open face is this array's value on the face; 0 if it is null.
  LinearVoxels<const double*, 1> Outside;
  double OutsideScale;
  double* New;
};

/// MacCormack's correction: carrying the result back shows twice its error. The limiter keeps each
/// value among those that it was blended from, so there are no new extrema.
struct CorrectValues {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const NodeCell from = Space.Locate(Departures[i]);
    const NodeCell to = Space.Locate(Arrivals[i]);
    for (int c = 0; c < Old.Components; ++c) {
      const Index own = i * Old.Components + c;
      const double first = Carried.Data[own];
      const double back = AdvectedCorners(Carried.From(c), to).Blend(to.Weight);
      const double second = first + (Old.Data[own] - back) / 2;
      const AdvectedCorners corners(Old.From(c), from);
      // Beside a solid or an open face the way back is not the way there.
      const bool holds =
          from.Beyond + to.Beyond == 0 && !std::isnan(second + corners.Blend(from.Weight));
      New[own] = holds ? corners.Limit(second) : first;
    }
  }

  NodeSpace Space;
  const Vec3d* Departures;
  const Vec3d* Arrivals;
  LinearVoxels<const double*, 1> Old;
  LinearVoxels<const double*, 1> Carried;
  double* New;
};

} // namespace cudaflow
