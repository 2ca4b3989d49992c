#pragma once

#include "Mesh/Metric.h"
#include "Particles/Particle.h"
#include "Runtime/Body.h"

namespace cudaflow {

/// The greatest eigenvalue of a symmetric matrix, from the trigonometric roots of its cubic.
CUDAFLOW_HOST_DEVICE inline double GreatestEigenvalue(Mat3d m) {
  const double mean = (m[0][0] + m[1][1] + m[2][2]) / 3;
  for (int a = 0; a < 3; ++a) {
    m[a][a] -= mean;
  }
  const double spread = std::sqrt((Dot(m[0], m[0]) + Dot(m[1], m[1]) + Dot(m[2], m[2])) / 6);
  if (!(spread > 0)) {
    return mean;
  }
  const double scale = 1 / spread;
  const double cosine = Dot(scale * m[0], Cross(scale * m[1], scale * m[2])) / 2;
  return mean + 2 * spread * std::cos(std::acos(Clamp(cosine, -1.0, 1.0)) / 3);
}

/// Differentiates the flow map. The particles' lattice has a layer beyond the samples on each side
/// of an axis that deforms. Returns 1 for a sample that got an exponent.
struct MeasureStretch {
  CUDAFLOW_HOST_DEVICE Sum<Index> operator()(Index i) const {
    const Vec3i node = NodeAt(Size, First + i) + Margin;
    const Particle& own = Particles[Offset(PaddedSize, node)];
    bool valid = own.State == ParticleState::Moving && !IsOnPole(StartOf(node));
    Mat3d alongAxes{};
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      if (Margin[a] == 0) {
        continue;
      }
      // A neighbour that stopped early would show as a ridge, so the difference leaves it out.
      int span = 0;
      Vec3d atStart{};
      for (int side = -1; side <= 1; side += 2) {
        Vec3i beside = node;
        beside[a] += side;
        const Particle& other = Particles[Offset(PaddedSize, beside)];
        if (other.State == ParticleState::Moving) {
          alongAxes[a] =
              alongAxes[a] + static_cast<double>(side) * Between(own.Position, other.Position);
          atStart = atStart + static_cast<double>(side) * Between(StartOf(node), StartOf(beside));
          ++span;
        }
      }
      valid = valid && span > 0;
      alongAxes[a] = 1 / (Space.System.IsCurved() ? Norm(atStart) : Max(1, span)) * alongAxes[a];
    }
    const Mat3d byIndex = Transpose(alongAxes);
    const Mat3d gradient =
        MakeVec<3>([&](int row) { return Apply(Transpose(ToIndex), byIndex[row]); });
    const Mat3d cauchyGreen = MakeVec<3>([&](int row) { return Apply(gradient, gradient[row]); });
    const double exponent = std::log(GreatestEigenvalue(cauchyGreen)) / (2 * Duration);
    valid = valid && std::isfinite(exponent); // in a sink, neighbours can round to one point
    Exponents[i] = valid ? exponent : NaN;
    FlowMap[i] = Space.Shown(own.Position);
    Reasons[i] = static_cast<std::int8_t>(ReasonCode(own.State));
    Valid[i] = valid ? 1 : 0;
    return {valid ? 1 : 0};
  }

  CUDAFLOW_HOST_DEVICE Vec3d StartOf(const Vec3i& node) const {
    return Corner + Cast<double>(node) * Spacing;
  }

  CUDAFLOW_HOST_DEVICE Vec3d Between(const Vec3d& from, const Vec3d& to) const {
    return Space.System.IsCurved() ? Space.ToCartesian(to) - Space.ToCartesian(from) : to - from;
  }

  /// There all neighbours along the azimuth start as one.
  CUDAFLOW_HOST_DEVICE bool IsOnPole(const Vec3d& start) const {
    const Vec3d scales = Space.Scales(start);
    return Space.System.IsCurved() && !(Space.StepScales(scales)[Space.System.AzimuthAxis()] <
                                        1e6 * scales[Space.System.AzimuthAxis()]);
  }

  const Particle* Particles;
  Vec3i Size;
  Vec3i Margin;
  Vec3i PaddedSize;
  /// From a world vector to steps of the lattice. In curved coordinates it is the identity, and
  /// the lattice's Corner and Spacing give the distances at the start.
  Mat3d ToIndex;
  Vec3d Corner;
  Vec3d Spacing;
  Metric Space;
  double Duration;
  Index First;
  double* Exponents;
  Vec3d* FlowMap;
  std::int8_t* Reasons;
  std::int8_t* Valid;
};

} // namespace cudaflow
