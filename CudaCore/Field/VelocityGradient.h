#pragma once

#include "Field/Interpolator.h"
#include "Field/ResidentField.h"
#include "Mesh/Metric.h"

namespace cudaflow {

/// The first field of a regular grid and its gradient, in Cartesian components.
struct VelocityGradient {
  VelocityGradient(const ResidentData& data, Interpolation method)
      : Sampler{data.Space.View<double>(Infinity), data.Fields[0].At(), ForGradients(method)},
        Vectors(data.Fields[0].AnyVectors()), Space(data.Space.Shape()),
        IsSimple(Space.System.IsPlain() && Sampler.Space.IsUniform &&
                 Sampler.At == Association::Points && Sampler.IsMultilinear()) {}

  /// Zero where there is no data. Beside missing data, it is that within the position's face.
  CUDAFLOW_HOST_DEVICE Metric::Jet At(const Vec3d& position) const {
    if (IsSimple) {
      const UniformMesh<double>& mesh = Sampler.Space.Uniform;
      auto place = mesh.Locate(mesh.ToIndex(position));
      if (place.ExcessSquared == 0 && mesh.Holds(place)) {
        const auto corners = Corners<double, 3>::Fetch(Vectors, place.Lo, place.Hi);
        const Metric::Jet jet{corners.Blend(place.Weight),
                              corners.Derivatives(place.Weight, mesh.InverseSpacing)};
        if (IsFinite(jet.Value)) {
          return jet;
        }
      }
    }
    return InAnyGrid(position);
  }

  Interpolator Sampler;
  AnyVoxels Vectors;
  Metric Space;

private:
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Metric::Jet InAnyGrid(Vec3d position) const {
    Location<double> cell = Sampler.Space.Locate(position);
    if (cell.Status != LocationStatus::Inside) {
      return {};
    }
    if (Space.System.IsCurved()) {
      CentreNearPole(cell, position);
    }
    CUDAFLOW_NO_UNROLL
    for (;;) {
      const auto [value, gradient] = Sampler.ValueAndGradient(Vectors, cell);
      if (IsFinite(CurlOf(gradient)) ||
          !Sampler.Space.Uniform.ReduceToFace(cell.Lo, cell.Hi, cell.Weight)) {
        return Space.CartesianJet(position, value, gradient);
      }
    }
  }

  /// Near a pole, the difference along the azimuth and the turning of the frame are large and
  /// nearly cancel. They do so only where the difference is centred.
  CUDAFLOW_HOST_DEVICE void CentreNearPole(Location<double>& cell, Vec3d& position) const {
    const CoordinateSystem& system = Space.System;
    const bool isCylinder = system.Kind == Coordinates::Cylindrical;
    const double distance =
        isCylinder ? Space.Origin[0] + position[0]
                   : (Pi / 2 - std::abs(Space.Latitude(position))) * Space.HalfTurn / Pi;
    const double cells = distance * std::abs(cell.InverseSize[isCylinder ? 0 : 1]);
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      const double within = a == system.AzimuthAxis() ? 8 : a == system.PolarAxis() ? 1 : 0;
      if (system.CrossesPoles() && cells < within) {
        cell.Weight[a] = 0.5;
        cell.Local[a] = position[a] = cell.Corner[a] + 0.5 / cell.InverseSize[a];
      }
    }
  }

  /// Whether it is the trilinear field of a uniform Cartesian grid.
  bool IsSimple;
};

} // namespace cudaflow
