#include "Sampling/SamplingRegion.h"

#include "Base/Error.h"

namespace cudaflow {
namespace {

int PointsAlong(double low, double high, double spacing) {
  if (!(spacing > 0 && std::isfinite(spacing))) {
    throw Error("Sampling Spacing must be finite and above 0, but is ", spacing, '.');
  }
  // Bounds are often rounded to float.
  const double rounding = Min(1e-3 * spacing, 2e-7 * Max(std::abs(low), std::abs(high)));
  const double points = std::floor((high - low + rounding) / spacing) + 1;
  if (points > std::numeric_limits<int>::max()) {
    throw Error("A Sampling Spacing of ", spacing, " gives ", points,
                " points along one axis, more than an image can have. Raise it.");
  }
  return static_cast<int>(points);
}

} // namespace

void RequireSamplingBounds(int axis, double low, double high) {
  if (!(high >= low && std::isfinite(high - low))) {
    throw Error("Sampling Bounds along ", "XYZ"[axis], " run from ", low, " to ", high,
                ". Give two finite numbers, the lower one first.");
  }
}

void RequireSamplingDimension(int points) {
  if (points < 1) {
    throw Error("Sampling Dimensions must all be at least 1, but one is ", points, '.');
  }
}

Grid ImageOver(const SamplingRegion& region, const Box& input) {
  const Vec3d inset = (region.Spacing ? 0 : 0.5e-6) * (input.High - input.Low); // as in VTK
  const auto [low, high] = region.Bounds.value_or(Box{input.Low + inset, input.High - inset});
  Grid image;
  image.Origin = low;
  for (int a = 0; a < 3; ++a) {
    RequireSamplingBounds(a, low[a], high[a]);
    if (region.Spacing) {
      const double spacing = (*region.Spacing)[a];
      image.Axes[a] = Axis::Uniform(PointsAlong(low[a], high[a], spacing), spacing);
    } else {
      const int points = region.Dimensions[a];
      RequireSamplingDimension(points);
      image.Axes[a] = Axis::Uniform(points, points > 1 ? (high[a] - low[a]) / (points - 1) : 0);
    }
  }
  return image;
}

} // namespace cudaflow
