#include "Analyses/SurfaceElements.h"

#include "Base/Error.h"

#include <algorithm>

namespace cudaflow {
namespace {

constexpr std::size_t MostElements = 50'000'000;

/// The part of a convex polygon where `sense * (x[axis] - limit)` is at most 0.
std::vector<Vec3d> ClipPolygon(const std::vector<Vec3d>& polygon, int axis, double limit,
                               double sense) {
  std::vector<Vec3d> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3d& from = polygon[i];
    const Vec3d& to = polygon[(i + 1) % polygon.size()];
    const double before = sense * (from[axis] - limit);
    const double after = sense * (to[axis] - limit);
    if (before <= 0) {
      kept.push_back(from);
    }
    if ((before <= 0) != (after <= 0)) {
      kept.push_back(Lerp(from, to, before / (before - after)));
    }
  }
  return kept;
}

} // namespace

SurfaceElements::SurfaceElements(const Box& bounds, const Vec3d& spacing)
    : Spacing(spacing), Bounds(bounds) {
  for (int a = 0; a < 3; ++a) {
    const bool isFlat = bounds.Sides()[a] <= 1e-6 * spacing[a];
    FlatAxis = isFlat ? a : FlatAxis;
    const double margin = (isFlat ? 0.5 : 1e-6) * spacing[a]; // a surface may lie in a face
    Bounds.Low[a] -= margin;
    Bounds.High[a] += margin;
  }
}

void SurfaceElements::AddPlane(const Vec3d& origin, const Vec3d& normal) {
  if (!IsFinite(origin) || !std::isnormal(Norm(normal))) {
    throw Error("The plane needs a finite Plane Origin, and a Plane Normal that is not 0.");
  }
  const Vec3d unit = 1 / Norm(normal) * normal;
  const Vec3d middle = 0.5 * (Bounds.Low + Bounds.High);
  const Vec3d centre = middle - Dot(middle - origin, unit) * unit;
  const Vec3d across = Cross(unit, std::abs(unit[0]) < 0.5 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0});
  const Vec3d u = Norm(Bounds.Sides()) / Norm(across) * across;
  const Vec3d v = Cross(unit, u);
  AddTriangle({centre + u, centre + v, centre - u});
  AddTriangle({centre - u, centre - v, centre + u});
}

void SurfaceElements::AddSegment(const Vec3d& from, const Vec3d& to) {
  if (FlatAxis >= 0) {
    Vec3d up{};
    up[FlatAxis] = Spacing[FlatAxis];
    AddTriangle({from - up, to - up, to + up});
    AddTriangle({from - up, to + up, from + up});
  }
}

void SurfaceElements::AddTriangle(const Vec3<Vec3d>& corners) {
  std::vector<Vec3d> polygon{corners[0], corners[1], corners[2]};
  for (int a = 0; a < 3; ++a) {
    polygon = ClipPolygon(ClipPolygon(polygon, a, Bounds.Low[a], -1), a, Bounds.High[a], 1);
  }
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    Bisect({polygon[0], polygon[i - 1], polygon[i]});
  }
}

void SurfaceElements::Bisect(const Vec3<Vec3d>& corners) {
  Vec3d area = 0.5 * Cross(corners[1] - corners[0], corners[2] - corners[0]);
  const Vec3d scale = MakeVec<3>([&](int a) { return 1 / Spacing[a]; });
  const Vec3d sides =
      MakeVec<3>([&](int i) { return Norm(scale * (corners[(i + 1) % 3] - corners[i])); });
  const auto first =
      static_cast<int>(std::max_element(sides.Values, sides.Values + 3) - sides.Values);
  if (FlatAxis >= 0) {
    area[FlatAxis] = 0;
  }
  if (!(Norm(area) >
        1e-9 * Square(Norm(corners[1] - corners[0]) +
                      Norm(corners[2] - corners[0])))) { // a sliver has no normal to speak of
    return;
  }
  if (sides[first] > 1) {
    const Vec3d middle = 0.5 * (corners[first] + corners[(first + 1) % 3]);
    Bisect({corners[first], middle, corners[(first + 2) % 3]});
    return Bisect({middle, corners[(first + 1) % 3], corners[(first + 2) % 3]});
  }
  if (Centres.size() == MostElements) {
    throw Error("The surface would need over ", FormatCount(MostElements),
                " samples. Use a smaller one.");
  }
  Vec3d centre = 1.0 / 3 * (corners[0] + corners[1] + corners[2]);
  if (FlatAxis >= 0) {
    centre[FlatAxis] = (Bounds.Low[FlatAxis] + Bounds.High[FlatAxis]) / 2;
    area = 1 / Bounds.Sides()[FlatAxis] * area;
  }
  Centres.push_back(centre);
  Areas.push_back(area);
}

void SurfaceElements::AlignIfPlane() {
  const auto isParallel = [&](const Vec3d& area) {
    return std::abs(Dot(area, Areas[0])) > 0.99 * Norm(area) * Norm(Areas[0]);
  };
  if (Areas.empty() || !std::all_of(Areas.begin(), Areas.end(), isParallel)) {
    return;
  }
  const Vec3d first = Areas[0];
  const double most = *std::max_element(first.Values, first.Values + 3, [](double a, double b) {
    return 1.001 * std::abs(a) < std::abs(b);
  });
  for (Vec3d& area : Areas) {
    area = std::copysign(1.0, most * Dot(area, first)) * area;
  }
}

} // namespace cudaflow
