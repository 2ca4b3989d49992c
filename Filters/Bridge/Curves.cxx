#include "Bridge/Curves.h"

#include <vtkCellType.h>
#include <vtkDataSet.h>
#include <vtkIdList.h>
#include <vtkNew.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace cudaflow::bridge {

void AppendSegments(vtkDataSet* block, const ArrayView& points, std::vector<Vec3d>& ends) {
  const auto add = [&](Index from, Index to) {
    if (Min(from, to) >= 0 && Max(from, to) < points.Tuples) {
      ends.insert(ends.end(), {points.Values.Load<3>(3 * from), points.Values.Load<3>(3 * to)});
    }
  };
  const std::size_t before = ends.size();
  const vtkNew<vtkIdList> ids;
  for (Index cell = 0; cell < block->GetNumberOfCells(); ++cell) {
    const int type = block->GetCellType(cell);
    if (type == VTK_LINE || type == VTK_POLY_LINE) {
      block->GetCellPoints(cell, ids);
      for (Index i = 1; i < ids->GetNumberOfIds(); ++i) {
        add(ids->GetId(i - 1), ids->GetId(i));
      }
    } else if (type != VTK_VERTEX && type != VTK_POLY_VERTEX && type != VTK_EMPTY_CELL &&
               type != VTK_POLYGON) {
      throw Error("The Seed Source is a surface or a volume, but must be a curve. Apply Feature "
                  "Edges or Slice to it first.");
    }
  }
  const bool hasLines = ends.size() > before;
  for (Index i = 1; i < points.Tuples && !hasLines; ++i) {
    add(i - 1, i);
  }
}

std::vector<std::vector<Vec3d>> JoinSegments(const std::vector<std::vector<Vec3d>>& byRank) {
  using Point = std::array<double, 3>;
  const auto keyOf = [](const Vec3d& point) { return Point{point[0], point[1], point[2]}; };
  std::map<Point, std::set<Point>> neighbours;
  std::vector<Vec3d> starts;
  for (const std::vector<Vec3d>& ends : byRank) {
    for (std::size_t i = 0; i < ends.size(); i += 2) {
      if (IsFinite(ends[i]) && IsFinite(ends[i + 1]) && ends[i] != ends[i + 1]) {
        neighbours[keyOf(ends[i])].insert(keyOf(ends[i + 1]));
        neighbours[keyOf(ends[i + 1])].insert(keyOf(ends[i]));
        starts.push_back(ends[i]);
      }
    }
  }
  const auto extend = [&](std::vector<Vec3d>& curve) {
    for (Point last = keyOf(curve.back()); !neighbours[last].empty(); last = keyOf(curve.back())) {
      const Point next = neighbours[last].extract(neighbours[last].begin()).value();
      neighbours[next].erase(last);
      curve.push_back({next[0], next[1], next[2]});
    }
    std::reverse(curve.begin(), curve.end());
  };
  std::vector<std::vector<Vec3d>> curves;
  for (const Vec3d& start : starts) {
    if (!neighbours[keyOf(start)].empty()) {
      extend(curves.emplace_back(1, start));
      extend(curves.back());
    }
  }
  return curves;
}

} // namespace cudaflow::bridge
