#pragma once

#include "Base/Vec.h"

#include <cstdint>

namespace cudaflow {

// The reference cells, with VTK's order of points and its parametric coordinates.

/// An empty cell holds no position. It stands for any cell of the input that takes no part.
enum class CellShape : std::uint8_t {
  Empty,
  Triangle,
  Quad,
  Tetra,
  Pyramid,
  Wedge,
  Hexahedron,
  QuadraticTetra,
  QuadraticHexahedron,
  Polyhedron
};

/// A short list of a cell's points, as hexadecimal digits that count them from 1.
struct CornerList {
  CUDAFLOW_HOST_DEVICE bool Has(int place) const { return Digits >> (4 * place) != 0; }
  CUDAFLOW_HOST_DEVICE int operator[](int place) const {
    return static_cast<int>((Digits >> (4 * place)) & 15U) - 1;
  }

  unsigned Digits;
};

/// Any shape but a polyhedron. The faces of a triangle or a quad are its edges, and its third
/// coordinate is the height above it.
class ReferenceCell {
public:
  CUDAFLOW_HOST_DEVICE explicit ReferenceCell(CellShape shape)
      : IsQuadratic(shape >= CellShape::QuadraticTetra),
        Linear(!IsQuadratic                         ? shape
               : shape == CellShape::QuadraticTetra ? CellShape::Tetra
                                                    : CellShape::Hexahedron) {}

  CUDAFLOW_HOST_DEVICE int CornerCount() const { return Digit(0x8654430); }
  CUDAFLOW_HOST_DEVICE int FaceCount() const { return Digit(0x6554430); }
  CUDAFLOW_HOST_DEVICE bool IsFlat() const { return Linear <= CellShape::Quad; }
  CUDAFLOW_HOST_DEVICE bool IsSimplex() const {
    return Linear == CellShape::Triangle || Linear == CellShape::Tetra;
  }
  CUDAFLOW_HOST_DEVICE bool HasTriangularBase() const {
    return IsSimplex() || Linear == CellShape::Wedge;
  }

  CUDAFLOW_HOST_DEVICE Vec3d Centre() const {
    const double r = Linear == CellShape::Tetra ? 0.25 : HasTriangularBase() ? 1.0 / 3 : 0.5;
    const bool tapers = Linear == CellShape::Tetra || Linear == CellShape::Pyramid;
    return {r, r, IsFlat() ? 0 : tapers ? 0.25 : 0.5};
  }

  /// Positive inside, and 1 at the far side of the cell. A pyramid's apex counts as face 5.
  CUDAFLOW_HOST_DEVICE double DistanceToFace(int face, const Vec3d& r) const {
    const bool isTriangular = HasTriangularBase();
    // clang-format off
    switch (isTriangular && face >= 3 ? face + 1 : face) {
      case 0: return r[0];
      case 1: return 1 - r[0] - (isTriangular ? r[1] : 0) - (Linear == CellShape::Tetra ? r[2] : 0);
      case 2: return r[1];
      case 3: return 1 - r[1];
      case 4: return r[2];
      default: return 1 - r[2];
    }
    // clang-format on
  }

  /// Calls `visit(face, distance)` for each of those.
  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void ForEachDistance(const Vec3d& r, const Visitor& visit) const {
    const int count = Digit(0x6564430);
    CUDAFLOW_UNROLL
    for (int face = 0; face < 6; ++face) {
      if (face < count) {
        visit(face, DistanceToFace(face, r));
      }
    }
  }

  /// The gradient of DistanceToFace.
  CUDAFLOW_HOST_DEVICE Vec3d Inward(int face) const {
    return MakeVec<3>(
        [&](int a) { return DistanceToFace(face, Along(a)) - DistanceToFace(face, {}); });
  }

  /// Moves coordinates straight to a distance from a face.
  CUDAFLOW_HOST_DEVICE Vec3d AtDistance(int face, const Vec3d& r, double distance) const {
    const Vec3d inward = Inward(face);
    return r + (distance - DistanceToFace(face, r)) / Dot(inward, inward) * inward;
  }

  CUDAFLOW_HOST_DEVICE Vec3d Clamped(const Vec3d& r) const {
    Vec3d c{Clamp(r[0], 0.0, 1.0), Clamp(r[1], 0.0, 1.0), IsFlat() ? 0 : Clamp(r[2], 0.0, 1.0)};
    if (const double sum = 1 - DistanceToFace(1, c); sum > 1) {
      c = {c[0] / sum, c[1] / sum, Linear == CellShape::Tetra ? c[2] / sum : c[2]};
    }
    return c;
  }

  /// In order round the face.
  CUDAFLOW_HOST_DEVICE CornerList FaceCorners(int face) const {
    const auto pick = [&](std::uint64_t firstFour, std::uint64_t rest = 0) {
      return CornerList{static_cast<unsigned>((face < 4 ? firstFour : rest) >> (16 * (face % 4))) &
                        0xFFFFU};
    };
    // clang-format off
    switch (Linear) {
      case CellShape::Triangle: return pick(0x0000'0012'0023'0013);
      case CellShape::Quad: return pick(0x0043'0012'0023'0014);
      case CellShape::Tetra: return pick(0x0123'0124'0234'0134);
      case CellShape::Pyramid: return pick(0x0435'0125'0235'0145, 0x1234);
      case CellShape::Wedge: return pick(0x0123'1254'2365'1364, 0x0456);
      default: return pick(0x4378'1265'2376'1485, 0x5678'1234);
    }
    // clang-format on
  }

  /// The linear shape functions, and zeros after them.
  CUDAFLOW_HOST_DEVICE Vec<double, 8> Weights(const Vec3d& r) const {
    const double up = r[2];
    const double down = 1 - up;
    if (HasTriangularBase()) {
      const double rest = 1 - r[0] - r[1];
      // Written out in full: nvcc 12.9 leaves the rest of a short list unset here.
      return IsSimplex() ? Vec<double, 8>{rest - up, r[0], r[1], up, 0, 0, 0, 0}
                         : Vec<double, 8>{rest * down, r[0] * down, r[1] * down, rest * up,
                                          r[0] * up,   r[1] * up,   0,           0};
    }
    const Vec<double, 4> base{(1 - r[0]) * (1 - r[1]), r[0] * (1 - r[1]), r[0] * r[1],
                              (1 - r[0]) * r[1]};
    return MakeVec<8>([&](int k) {
      const double top = Linear != CellShape::Pyramid ? base[k % 4] : k == 4 ? 1 : 0;
      return k < 4 ? base[k % 4] * down : top * up;
    });
  }

  /// The edges that have a point in their middle. Those points follow the corners.
  CUDAFLOW_HOST_DEVICE int CurvedEdgeCount() const {
    return !IsQuadratic ? 0 : IsSimplex() ? 6 : 12;
  }

  CUDAFLOW_HOST_DEVICE CornerList EdgeCorners(int edge) const {
    const auto digit = [&](std::uint64_t digits) {
      return static_cast<unsigned>(digits >> (4 * edge)) & 15U;
    };
    return {IsSimplex() ? digit(0x321321) + 16 * digit(0x444132)
                        : digit(0x4321'8765'4321) + 16 * digit(0x8765'5876'1432)};
  }

  /// The shape function of an edge's middle point. A quadratic interpolant is the linear one, plus
  /// these times what each middle point has beyond the mean of its edge's ends.
  CUDAFLOW_HOST_DEVICE double EdgeWeight(int edge, const Vec3d& r) const {
    const CornerList ends = EdgeCorners(edge);
    if (IsSimplex()) {
      const auto share = [&](int k) {
        return k == 0 ? DistanceToFace(1, r) : k == 1 ? r[0] : k == 2 ? r[1] : r[2];
      };
      return 4 * share(ends[0]) * share(ends[1]);
    }
    const Vec3i sum = BoxCorner(ends[0]) + BoxCorner(ends[1]);
    const auto factor = [&](int a) {
      return sum[a] == 0 ? 1 - r[a] : sum[a] == 2 ? r[a] : 4 * r[a] * (1 - r[a]);
    };
    return factor(0) * factor(1) * factor(2);
  }

  /// The coordinates of a hexahedron's or a quad's corner.
  CUDAFLOW_HOST_DEVICE static Vec3i BoxCorner(int k) {
    return {(k ^ (k >> 1)) & 1, (k >> 1) & 1, k >> 2};
  }

  CUDAFLOW_HOST_DEVICE static Vec3d Along(int axis) {
    return MakeVec<3>([&](int a) { return a == axis ? 1.0 : 0.0; });
  }

  bool IsQuadratic;
  /// The shape of its corners alone.
  CellShape Linear;

private:
  /// Of a table with one for each linear shape, from the right.
  CUDAFLOW_HOST_DEVICE int Digit(unsigned table) const {
    return static_cast<int>((table >> (4 * static_cast<int>(Linear))) & 15U);
  }
};

} // namespace cudaflow
