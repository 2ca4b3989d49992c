#pragma once

#include "Mesh/Metric.h"

namespace cudaflow {

/// The coordinates in which one step is integrated: lengths along the axes at the step's start.
///
/// Usually they are the grid's own, scaled. Those are singular at a pole, so where lines may cross
/// one they are the Cartesian plane across a cylinder, or the gnomonic projection of a sphere.
struct Chart {
  CUDAFLOW_HOST_DEVICE void CentreAt(const Metric& metric, const Vec3d& position) {
    Centre = position;
    Scales = metric.Scales(position);
    if (metric.System.CrossesPoles() && metric.System.Kind != Coordinates::Cylindrical) {
      Sine = portable::SinOfLatitude(metric.Latitude(position));
      Cosine = portable::CosOfLatitude(metric.Latitude(position));
    }
  }

  /// The position at an offset from the centre. It sets Rates for that place.
  CUDAFLOW_HOST_DEVICE Vec3d MoveBy(const Metric& metric, const Vec3d& offset) {
    if (!metric.System.IsCurved()) {
      return Centre + offset;
    }
    if (!metric.System.CrossesPoles()) {
      const Vec3d position = Centre + Metric::Quotient(offset, Scales);
      const Vec3d rates = Metric::Quotient(Scales, metric.Scales(position));
      Rates = {{{rates[0], 0, 0}, {0, rates[1], 0}, {0, 0, rates[2]}}};
      return position;
    }
    return Centre + MoveRoundPole(metric, offset);
  }

  Vec3d Centre{};
  Vec3d Scales{};
  /// Turns a vector's physical components into the rates at which the offset changes.
  Mat3d Rates{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  /// Of the centre's latitude.
  double Sine = 0;
  double Cosine = 0;

private:
  /// The change of the coordinates.
  CUDAFLOW_HOST_DEVICE Vec3d MoveRoundPole(const Metric& metric, const Vec3d& offset) {
    const double radius = metric.Origin[0] + Centre[0];
    if (metric.System.Kind == Coordinates::Cylindrical) {
      const Vec3d outward = Outward(radius + offset[0], offset[1]);
      Rates = {{{outward[0], -outward[1], 0}, {outward[1], outward[0], 0}, {0, 0, 1}}};
      return {outward[2] - radius, portable::Atan2(outward[1], outward[0]), offset[2]};
    }
    const bool isGeographic = metric.System.Kind == Coordinates::Geographic;
    const double sphere = isGeographic ? metric.System.Radius : Scales[1];
    const double a = (isGeographic ? offset[0] : offset[2]) / sphere;
    const double b = (isGeographic ? offset[1] : -offset[1]) / sphere;
    // In axes that are turned so that the centre has longitude 0.
    const Vec3d outward = Outward(Cosine - b * Sine, a);
    const double height = Sine + b * Cosine;
    const double longitude = portable::Atan2(outward[1], outward[0]);
    const double latitude =
        portable::Atan2(height * Cosine - outward[2] * Sine, outward[2] * Cosine + height * Sine);
    const Vec3d east = std::sqrt(1 + a * a + b * b) * Vec3d{-outward[1], outward[0], 0};
    const Vec3d north{-height * outward[0], -height * outward[1], outward[2]};
    const Vec3d alongA{-a * Cosine, 1, -a * Sine};
    const Vec3d alongB{-Sine - b * Cosine, 0, Cosine - b * Sine};
    if (isGeographic) {
      Rates = {{{Dot(alongA, east), Dot(alongA, north), 0},
                {Dot(alongB, east), Dot(alongB, north), 0},
                {0, 0, 1}}};
      return {longitude / Degree, latitude / Degree, offset[2] / Scales[2]};
    }
    const double ratio = sphere / Max(1e-3 * sphere, radius + offset[0]);
    Rates = {{{1, 0, 0},
              ratio * Vec3d{0, Dot(alongB, north), -Dot(alongB, east)},
              ratio * Vec3d{0, -Dot(alongA, north), Dot(alongA, east)}}};
    return {offset[0], -latitude, longitude};
  }

  /// The cosine and the sine of a point's angle round the pole, and its distance from it.
  CUDAFLOW_HOST_DEVICE static Vec3d Outward(double x, double y) {
    const double distance = std::sqrt(x * x + y * y);
    return distance > 0 ? Vec3d{x / distance, y / distance, distance} : Vec3d{1, 0, 0};
  }
};

} // namespace cudaflow
