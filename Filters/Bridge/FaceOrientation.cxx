#include "Bridge/FaceOrientation.h"

#include "Base/Random.h"

#include <algorithm>
#include <map>

namespace cudaflow::bridge {
namespace {

template <class Visitor>
void ForEachEdge(const Polygon& face, const Visitor& visit) {
  for (std::size_t k = 0; k < face.size(); ++k) {
    visit(face[k > 0 ? k - 1 : face.size() - 1], face[k]);
  }
}

/// Turns faces until each edge is run through once each way.
void OrientAlike(std::vector<Polygon>& faces) {
  std::uint64_t unmatched = 0;
  for (const Polygon& face : faces) {
    ForEachEdge(face, [&](int a, int b) { unmatched += MixBits(a, b) - MixBits(b, a); });
  }
  if (unmatched == 0) {
    return;
  }
  std::multimap<std::pair<int, int>, std::size_t> byEdge;
  for (std::size_t f = 0; f < faces.size(); ++f) {
    ForEachEdge(faces[f], [&](int a, int b) { byEdge.emplace(std::pair(a, b), f); });
  }
  std::vector<bool> isDone(faces.size());
  isDone[0] = true;
  for (std::vector<std::size_t> waiting{0}; !waiting.empty();) {
    const std::size_t current = waiting.back();
    waiting.pop_back();
    ForEachEdge(faces[current], [&](int a, int b) {
      for (const auto& edge : {std::pair(a, b), std::pair(b, a)}) {
        for (auto [other, end] = byEdge.equal_range(edge); other != end; ++other) {
          if (const std::size_t f = other->second; !isDone[f]) {
            isDone[f] = true;
            waiting.push_back(f);
            if (edge.first == a) {
              std::reverse(faces[f].begin(), faces[f].end());
            }
          }
        }
      }
    });
  }
}

/// Twice its area, along its normal.
Vec3d AreaVector(const Polygon& polygon, const ArrayView& points) {
  const auto at = [&](Index id) { return points.Values.Load<3>(3 * id); };
  Vec3d sum{};
  ForEachEdge(polygon, [&](int a, int b) {
    sum = sum + Cross(at(a) - at(polygon[0]), at(b) - at(polygon[0]));
  });
  return sum;
}

} // namespace

void OrientOutwards(std::vector<Polygon>& faces, const ArrayView& points) {
  OrientAlike(faces);
  const auto firstOf = [&](const Polygon& face) {
    return points.Values.Load<3>(Index{3} * face[0]);
  };
  double volume = 0;
  for (const Polygon& face : faces) {
    volume += Dot(firstOf(face) - firstOf(faces[0]), AreaVector(face, points));
  }
  for (std::size_t f = 0; f < faces.size() && volume < 0; ++f) {
    std::reverse(faces[f].begin(), faces[f].end());
  }
}

} // namespace cudaflow::bridge
