#pragma once

#include "Mesh/Grid.h"

#include <type_traits>

namespace cudaflow {

/// The faces of a grid through which a line can leave: none on a flat or periodic axis, or
/// at a pole that it surrounds. Positions are relative to the grid's origin.
class Bounds {
public:
  explicit Bounds(const Grid& grid)
      : ToLocal(Inverse(grid.Direction)), ToWorld(grid.Direction), Oriented(grid.IsOriented()) {
    for (int a = 0; a < 3; ++a) {
      const Axis& axis = grid.Axes[a];
      const bool endless = axis.IsFlat() || axis.IsPeriodic();
      const bool isPolar = a == grid.System.PolarAxis();
      Low[a] = endless || (isPolar && grid.System.CrossesLowPole) ? -Infinity : axis.Low();
      High[a] = endless || (isPolar && grid.System.CrossesHighPole) ? Infinity : axis.High();
      InverseSide[a] = axis.IsFlat() ? 0 : 1 / axis.Spacing;
    }
    NarrowLow = Cast<float>(Low);
    NarrowHigh = Cast<float>(High);
  }

  /// As Contains, with no arithmetic in double where a float can tell.
  CUDAFLOW_HOST_DEVICE bool Contains(const Vec3d& position, const Vec3<float>& rounded) const {
    const auto isWithin = [&](int a) {
      return rounded[a] > NarrowLow[a] && rounded[a] < NarrowHigh[a];
    };
    return (!Oriented && isWithin(0) && isWithin(1) && isWithin(2)) || Contains(position);
  }

  CUDAFLOW_HOST_DEVICE bool Contains(const Vec3d& position, const Vec3d& /*rounded*/) const {
    return Contains(position);
  }

  CUDAFLOW_HOST_DEVICE bool Contains(const Vec3d& position) const {
    const Vec3d p = Local(position);
    return p[0] >= Low[0] && p[0] <= High[0] && p[1] >= Low[1] && p[1] <= High[1] &&
           p[2] >= Low[2] && p[2] <= High[2];
  }

  /// The multiple of `move` that reaches a face. A face that `move` only grazes does not count:
  /// rounding in the data would otherwise end every line that runs along a wall.
  CUDAFLOW_HOST_DEVICE double Reach(const Vec3d& position, const Vec3d& move) const {
    const Vec3d p = Local(position);
    const Vec3d d = Local(move);
    const Vec3d cells = d * InverseSide;
    const double grazing = Square(1e-4) * Dot(cells, cells);
    double reach = Infinity;
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      if (Square(cells[a]) > grazing) {
        reach = Min(reach, ((d[a] > 0 ? High[a] : Low[a]) - p[a]) / d[a]);
      }
    }
    return Max(reach, 0.0);
  }

  /// Moves a position that is beyond a face, or within `margin` of it, exactly onto it.
  CUDAFLOW_HOST_DEVICE Vec3d Snap(const Vec3d& position, double margin) const {
    const Vec3d p = Local(position);
    const Vec3d snapped = MakeVec<3>([&](int a) {
      const double aboveLow = p[a] < Low[a] + margin ? Low[a] : p[a];
      return p[a] > High[a] - margin ? High[a] : aboveLow;
    });
    return Oriented ? position + Apply(ToWorld, snapped - p) : snapped;
  }

private:
  CUDAFLOW_HOST_DEVICE Vec3d Local(const Vec3d& v) const {
    return Oriented ? Apply(ToLocal, v) : v;
  }

  Vec3d Low{};
  Vec3d High{};
  Vec3d InverseSide{};
  Vec3<float> NarrowLow{};
  Vec3<float> NarrowHigh{};
  Mat3d ToLocal;
  Mat3d ToWorld;
  bool Oriented;
};

/// Whether an evaluator finds the walls itself. Those of a regular grid leave that to its Bounds.
template <class Evaluator, class = void>
inline constexpr bool FindsWalls = false;
template <class Evaluator>
inline constexpr bool FindsWalls<Evaluator, std::void_t<decltype(Evaluator::Clamps)>> = true;

/// Whether an evaluator has its steps taken in a Chart, as a CurvilinearEvaluator does.
template <class Evaluator, class = void>
inline constexpr bool HasChart = false;
template <class Evaluator>
inline constexpr bool HasChart<Evaluator, std::void_t<decltype(Evaluator::Cache::Map)>> = true;

} // namespace cudaflow
