#include "Mesh/MeshOutline.h"

#include "Runtime/CpuExecutor.h"

namespace cudaflow {
namespace {

/// Along the rows of `axes`.
Box BoundsAlong(Context& host, const ArrayView& points, const Mat3d& axes) {
  const bool isTurned = axes != Identity;
  return CpuExecutor{host}(points.Tuples, [&](Index i) {
    const Vec3d point = points.Values.Load<3>(3 * i);
    const Vec3d local = isTurned ? Apply(axes, point) : point;
    return IsFinite(point) ? Box{local, local} : Box{};
  });
}

struct LongestVector {
  void Merge(const LongestVector& other) {
    if (IsFinite(other.Value) && Dot(other.Value, other.Value) > Dot(Value, Value)) {
      Value = other.Value;
    }
  }

  Vec3d Value{};
};

/// Two directions in the plane through three points that are far apart, and its normal.
Mat3d AxesOfPlane(Context& host, const ArrayView& points, const Box& bounds) {
  const auto longest = [&](const auto& vectorOf) {
    return CpuExecutor{host}(
               points.Tuples,
               [&](Index i) { return LongestVector{vectorOf(points.Values.Load<3>(3 * i))}; })
        .Value;
  };
  const Vec3d first = bounds.Low + longest([&](const Vec3d& p) { return p - bounds.Low; });
  const Vec3d along = Normalized(longest([&](const Vec3d& p) { return p - first; }));
  Vec3d normal = Normalized(longest([&](const Vec3d& p) { return Cross(along, p - first); }));
  // The rest depends on the plane alone, and not on which points were found.
  normal = (Dot(normal, {0.1234, 0.3456, 0.9301}) < 0 ? -1.0 : 1.0) * normal;
  const Vec3d axis = Identity[std::abs(normal[0]) < 0.9 ? 0 : 1];
  const Vec3d u = Normalized(axis - Dot(axis, normal) * normal);
  return {u, Cross(normal, u), normal};
}

} // namespace

Box BoundsOf(Context& host, const ArrayView& points) {
  return BoundsAlong(host, points, Identity);
}

Grid OutlineOf(Context& host, const ArrayView& points, const Box& bounds, Index cells,
               bool isSurface) {
  const double diagonal = std::sqrt(bounds.SquaredDiagonal());
  const double rounding = !isSurface ? 0
                                     : Clamp(3e-7 * Max(Norm(bounds.Low), Norm(bounds.High)),
                                             1e-6 * diagonal, 1e-4 * diagonal);
  const auto isFlat = [&](const Box& box, int a) { return box.Sides()[a] <= rounding; };
  Grid grid;
  Box box = bounds;
  if (isSurface && !isFlat(box, 0) && !isFlat(box, 1) && !isFlat(box, 2)) {
    const Mat3d axes = AxesOfPlane(host, points, bounds);
    if (const Box turned = BoundsAlong(host, points, axes);
        Determinant(axes) > 0.5 && isFlat(turned, 2)) {
      grid.Direction = Transpose(axes);
      box = turned;
    }
  }
  double measure = 1;
  int dimension = 0;
  for (int a = 0; a < 3; ++a) {
    measure *= isFlat(box, a) ? 1 : box.Sides()[a] / diagonal;
    dimension += isFlat(box, a) ? 0 : 1;
  }
  const double side = isSurface && dimension == 3
                          ? 1 / std::sqrt(cells)
                          : std::pow(measure / static_cast<double>(cells), 1.0 / Max(1, dimension));
  for (int a = 0; a < 3; ++a) {
    const double count = Clamp(std::round(box.Sides()[a] / (side * diagonal)), 1.0, 1e4);
    grid.Axes[a] = isFlat(box, a) ? Axis::Uniform(1, 1, (box.Low[a] + box.High[a]) / 2)
                                  : Axis::Uniform(static_cast<int>(count) + 1,
                                                  box.Sides()[a] / count, box.Low[a]);
  }
  return grid;
}

} // namespace cudaflow
