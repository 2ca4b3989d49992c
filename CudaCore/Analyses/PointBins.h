#pragma once

#include "Base/Vec.h"

#include <unordered_map>
#include <vector>

namespace cudaflow {

/// Items at points in space, on the host, for finding those within a fixed radius.
template <class Item>
class PointBins {
public:
  explicit PointBins(double radius) : Radius(radius) {}

  void Add(const Vec3d& point, const Item& item) {
    Bins[KeyOf(BinOf(point))].push_back({point, item});
  }

  /// Calls `visit(item, squared distance)` for each within the radius, in a fixed order.
  template <class Visitor>
  void VisitNear(const Vec3d& point, const Visitor& visit) const {
    const Vec3<Index> first = BinOf(point - Vec3d{Radius, Radius, Radius});
    for (int corner = 0; corner < 8; ++corner) {
      const auto bin = Bins.find(KeyOf(CornerOf(first, first + Vec3<Index>{1, 1, 1}, corner)));
      for (std::size_t i = 0; bin != Bins.end() && i < bin->second.size(); ++i) {
        const auto& [other, item] = bin->second[i];
        if (const double square = Dot(other - point, other - point); square < Square(Radius)) {
          visit(item, square);
        }
      }
    }
  }

private:
  Vec3<Index> BinOf(const Vec3d& point) const {
    return MakeVec<3>([&](int a) {
      return static_cast<Index>(std::floor(Clamp(point[a] / (2 * Radius), -1e18, 1e18)));
    });
  }

  /// Bins that share a key are far apart.
  static std::uint64_t KeyOf(const Vec3<Index>& bin) {
    const auto bits = Cast<std::uint64_t>(bin);
    return bits[0] + (bits[1] << 21U) + (bits[2] << 42U);
  }

  double Radius;
  std::unordered_map<std::uint64_t, std::vector<std::pair<Vec3d, Item>>> Bins;
};

} // namespace cudaflow
