#pragma once

#include "Base/Trigonometry.h"
#include "Mesh/RegularMesh.h"

namespace cudaflow {

/// Gives a grid a coordinate system. A full turn of an open azimuth becomes periodic, and lines
/// cross any pole that it then surrounds. Throws Error if the axes cannot be of that system.
void UseCoordinates(Grid& grid, const CoordinateSystem& system, Association association,
                    bool isExplicit);

/// The greatest length of a grid along each of the world's axes, in its coordinates.
Vec3d SideLengths(const Grid& grid);

/// The lengths and directions of a grid's coordinates. Positions are relative to its origin.
class Metric {
public:
  explicit Metric(const Grid& grid);

  /// On a sphere, in radians.
  CUDAFLOW_HOST_DEVICE double Latitude(const Vec3d& position) const {
    const double angle = Origin[1] + position[1];
    return System.Kind == Coordinates::Geographic ? Degree * angle : Pi / 2 - angle;
  }

  /// The length of one unit of each coordinate, which is never quite 0.
  CUDAFLOW_HOST_DEVICE Vec3d Scales(const Vec3d& position) const {
    if (!System.IsCurved()) {
      return {1, 1, 1};
    }
    const double radius = Max(LeastRadius, Origin[0] + position[0]);
    if (System.Kind == Coordinates::Cylindrical) {
      return {1, radius, 1};
    }
    const double cosine = Max(1e-12, portable::CosOfLatitude(Latitude(position)));
    const double arc = System.Radius * Degree;
    return System.Kind == Coordinates::Spherical ? Vec3d{1, radius, radius * cosine}
                                                 : Vec3d{arc * cosine, arc, std::abs(System.Rise)};
  }

  /// For sizing steps. Cells narrow to nothing at a pole, but the flow gets no finer there.
  CUDAFLOW_HOST_DEVICE Vec3d StepScales(const Vec3d& scales) const {
    const double polar = System.Kind == Coordinates::Cylindrical ? scales[0] : scales[1];
    return MakeVec<3>([&](int a) {
      return a == System.AzimuthAxis() ? Max(scales[a], LeastAzimuthShare * polar) : scales[a];
    });
  }

  /// The rates at which a vector changes the coordinates, for sizing steps.
  CUDAFLOW_HOST_DEVICE Vec3d StepRates(const Vec3d& position, const Vec3d& vector) const {
    return Quotient(System.SpeedScale * vector, StepScales(Scales(position)));
  }

  CUDAFLOW_HOST_DEVICE static Vec3d Quotient(const Vec3d& a, const Vec3d& b) {
    return {a[0] / b[0], a[1] / b[1], a[2] / b[2]};
  }

  /// The lengths along the axes from one position to another nearby.
  CUDAFLOW_HOST_DEVICE Vec3d Way(const Vec3d& from, const Vec3d& to) const {
    return (to - from) * Scales(0.5 * (from + to));
  }

  /// Moves a position in a polar cap, which lies between a pole and the last ring, onto that ring.
  /// `share` is how far it was towards the ring's opposite side.
  CUDAFLOW_HOST_DEVICE Vec3d OnRing(const Vec3d& position, double& share) const {
    const double x = System.PolarAxis() == 0 ? position[0] : position[1];
    const double ring = Clamp(x, Rings[0], Rings[1]);
    const double pole = x < ring ? Poles[0] : Poles[1];
    share = x != ring && pole != ring ? (x - ring) / (pole - ring) / 2 : 0;
    share = share < 0.5 + 1e-6 ? share : 0;
    return MakeVec<3>(
        [&](int a) { return share > 0 && a == System.PolarAxis() ? ring : position[a]; });
  }

  /// The unit vectors along the axes, as rows of Cartesian components.
  CUDAFLOW_HOST_DEVICE Mat3d Frame(const Vec3d& position) const {
    if (!System.IsCurved()) {
      return {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    }
    const Vec3d q = Origin + position;
    const bool isGeographic = System.Kind == Coordinates::Geographic;
    const bool isCylindrical = System.Kind == Coordinates::Cylindrical;
    const double azimuth = isGeographic ? Degree * q[0] : isCylindrical ? q[1] : q[2];
    const Vec3d outward{std::cos(azimuth), std::sin(azimuth), 0};
    const Vec3d east{-outward[1], outward[0], 0};
    if (isCylindrical) {
      return {outward, east, {0, 0, 1}};
    }
    const double latitude = Latitude(position);
    const Vec3d up = std::cos(latitude) * outward + Vec3d{0, 0, std::sin(latitude)};
    return isGeographic ? Mat3d{east, Cross(up, east), std::copysign(1.0, System.Rise) * up}
                        : Mat3d{up, Cross(east, up), east};
  }

  /// The place in space, in the unit of length.
  CUDAFLOW_HOST_DEVICE Vec3d ToCartesian(const Vec3d& position) const {
    return Embed(position, System.Radius, System.Rise);
  }

  /// A position as results give it.
  CUDAFLOW_HOST_DEVICE Vec3d Shown(const Vec3d& position) const {
    return System.ShowsCartesian ? Embed(position, System.ShownRadius, System.ShownRise)
                                 : Origin + position;
  }

  /// The direction that results give to a way along a Cartesian vector.
  CUDAFLOW_HOST_DEVICE Vec3d ShownDirection(const Vec3d& position, const Vec3d& vector) const {
    return System.ShowsCartesian ? vector
                                 : Quotient(Apply(Frame(position), vector), Scales(position));
  }

  /// A velocity and its derivatives along x, y and z, in Cartesian components.
  struct Jet {
    Vec3d Value;
    Mat3d Gradient;
  };

  /// From one of the data's vectors, and its derivatives by each coordinate.
  CUDAFLOW_HOST_DEVICE Jet CartesianJet(const Vec3d& position, const Vec3d& vector,
                                        const Mat3d& derivatives) const {
    const Mat3d frame = Frame(position);
    const Mat3d columns = Transpose(frame);
    const Vec3d scales = Scales(position);
    const Vec3d value = Apply(columns, System.SpeedScale * vector);
    const Mat3d byLength = MakeVec<3>([&](int a) {
      return 1 / scales[a] *
             (Apply(columns, System.SpeedScale * derivatives[a]) + Cross(Spin(frame, a), value));
    });
    return {value, MakeVec<3>([&](int w) { return Apply(Transpose(byLength), columns[w]); })};
  }

  CoordinateSystem System;
  Vec3d Origin;
  /// 0 along a flat axis, and 1 along the others.
  Vec3d Depth;
  double HalfTurn;
  /// Whether the azimuth is flat and periodic: the field is the same at every angle, and lines go
  /// round.
  bool IsAxisymmetric = false;

private:
  /// How the frame turns as one coordinate grows.
  CUDAFLOW_HOST_DEVICE Vec3d Spin(const Mat3d& frame, int a) const {
    const bool isGeographic = System.Kind == Coordinates::Geographic;
    if (System.IsCurved() && a == System.AzimuthAxis()) {
      return {0, 0, isGeographic ? Degree : 1};
    }
    if (a != 1 || !System.IsCurved()) {
      return {};
    }
    return isGeographic ? -Degree * frame[0] : frame[2];
  }

  CUDAFLOW_HOST_DEVICE Vec3d Embed(const Vec3d& position, double radius, double rise) const {
    const Vec3d q = Origin + position;
    const Mat3d frame = Frame(position);
    // clang-format off
    switch (System.Kind) {
      case Coordinates::Geographic: return (radius + rise * q[2]) * Cross(frame[0], frame[1]);
      case Coordinates::Spherical: return q[0] * frame[0];
      case Coordinates::Cylindrical: return q[0] * frame[0] + q[2] * frame[2];
      default: return q;
    }
    // clang-format on
  }

  double LeastRadius = 0;
  double LeastAzimuthShare = 0;
  /// The ends of the polar axis, and beyond each the pole that lines cross, or else the end again.
  Vec<double, 2> Rings{};
  Vec<double, 2> Poles{};
};

/// Of a point that the mesh holds, along the grid's own axes.
CUDAFLOW_HOST_DEVICE inline Vec3d PositionOfNode(const RegularMesh<double>& mesh,
                                                 const Vec3i& node) {
  return MakeVec<3>(
      [&](int a) { return mesh.Axes[a].CoordinateOf(mesh.Uniform.Held[a].PointIn(node[a])); });
}

/// Of a gradient whose rows are the derivatives along x, y and z.
CUDAFLOW_HOST_DEVICE inline Vec3d CurlOf(const Mat3d& g) {
  return {g[1][2] - g[2][1], g[2][0] - g[0][2], g[0][1] - g[1][0]};
}

} // namespace cudaflow
