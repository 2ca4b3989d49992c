#pragma once

#include "Mesh/Grid.h"

namespace cudaflow {

/// The faces at which a periodic grid repeats. Positions are relative to the grid's origin, and
/// `turns` counts how many periods a copy of the grid lies from the grid itself, along each axis.
class PeriodicBoundaries {
public:
  /// With no seams at all.
  PeriodicBoundaries() = default;

  explicit PeriodicBoundaries(const Grid& grid)
      : ToLocal(Inverse(grid.Direction)), ToWorld(grid.Direction),
        Margin(1e-6 * grid.SmallestCellSide()) {
    for (int a = 0; a < 3; ++a) {
      Low[a] = grid.Axes[a].Low();
      Period[a] = grid.Axes[a].IsPeriodic() ? grid.Axes[a].High() - Low[a] : 0;
    }
  }

  /// The copy that holds a position. One on a face of the grid itself counts as in it.
  CUDAFLOW_HOST_DEVICE Vec3d TurnsAt(const Vec3d& position) const {
    const Vec3d p = Apply(ToLocal, position) - Low;
    return MakeVec<3>([&](int a) {
      const bool beyond = Period[a] > 0 && (p[a] < -Margin || p[a] > Period[a] + Margin);
      return beyond ? std::floor(p[a] / Period[a]) : 0;
    });
  }

  CUDAFLOW_HOST_DEVICE Vec3d Wrap(const Vec3d& position, const Vec3d& turns) const {
    return position - Apply(ToWorld, turns * Period);
  }

  struct Crossing {
    /// The share of the way at which it lies; infinite if there is none.
    double Fraction = Infinity;
    Vec3d Turn{};
  };

  /// Where a straight way first leaves a copy. The margin keeps a line that runs along a seam from
  /// being cut at every rounding error.
  CUDAFLOW_HOST_DEVICE Crossing FirstCrossing(const Vec3d& from, const Vec3d& to,
                                              const Vec3d& turns) const {
    const Vec3d corner = Low + turns * Period;
    const Vec3d start = Apply(ToLocal, from) - corner;
    const Vec3d end = Apply(ToLocal, to) - corner;
    Crossing first;
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      if (Period[a] > 0 && (end[a] < -Margin || end[a] > Period[a] + Margin)) {
        const double face = end[a] < 0 ? 0 : Period[a];
        const double fraction = Clamp((face - start[a]) / (end[a] - start[a]), 0.0, 1.0);
        if (fraction < first.Fraction) {
          first = {fraction, {}};
          first.Turn[a] = end[a] < 0 ? -1 : 1;
        }
      }
    }
    return first;
  }

private:
  Mat3d ToLocal = Identity;
  Mat3d ToWorld = Identity;
  double Margin = 0;
  Vec3d Low{};
  Vec3d Period{}; // 0 along an axis that does not repeat
};

} // namespace cudaflow
