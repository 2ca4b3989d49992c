#pragma once

#include "Base/Random.h"
#include "Mesh/Grid.h"
#include "Runtime/Array.h"
#include "Runtime/Context.h"

namespace cudaflow {

/// The numbers are stored in users' state files.
enum class FlowKind : std::uint8_t {
  Abc = 0,
  Tornado = 1,
  HillsVortex = 2,
  DoubleGyre = 3,
  Tokamak = 4,
  Dipole = 5,
  GlobeRotation = 6
};

constexpr double DoubleGyrePeriod = 10;
constexpr double GlobeSpeed = 2 * Pi * 6371000 / (12 * 86400);

/// A divergence-free flow in closed form; docs/filters.md gives the formulas.
struct AnalyticFlow {
  CUDAFLOW_HOST_DEVICE Vec3d operator()(const Vec3d& p) const {
    // clang-format off
    switch (Kind) {
      case FlowKind::Abc: return Abc(p);
      case FlowKind::Tornado: return Tornado(p);
      case FlowKind::HillsVortex: return HillsVortex(p);
      case FlowKind::Tokamak: return Tokamak(p, Perturbation);
      case FlowKind::Dipole: return Dipole(p);
      case FlowKind::GlobeRotation: return GlobeRotation(p, Degree * Tilt);
      default: return DoubleGyre(p, Time);
    }
    // clang-format on
  }

  CUDAFLOW_HOST_DEVICE static Vec3d Abc(const Vec3d& p) {
    const double a = std::sqrt(3.0);
    const double b = std::sqrt(2.0);
    return {a * std::sin(p[2]) + std::cos(p[1]), b * std::sin(p[0]) + a * std::cos(p[2]),
            std::sin(p[1]) + b * std::cos(p[0])};
  }

  /// Burgers' vortex round a swaying axis. Shifting each height sideways keeps volume, as long as
  /// the updraught carries the shift along.
  CUDAFLOW_HOST_DEVICE static Vec3d Tornado(const Vec3d& p) {
    constexpr double inflow = 0.25;
    constexpr double swirl = 0.5;
    constexpr double core = 0.2;
    constexpr double sway = 0.15;
    const double x = p[0] - sway * std::sin(Pi * p[2]);
    const double y = p[1];
    const double scaled = (x * x + y * y) / (core * core);
    const double turn = swirl / (core * core) * (scaled > 0 ? -std::expm1(-scaled) / scaled : 1);
    const double w = 2 * inflow * p[2];
    return {-inflow * x - turn * y + w * sway * Pi * std::cos(Pi * p[2]), -inflow * y + turn * x,
            w};
  }

  /// Radius 1, at rest in a stream of speed 1 down z.
  CUDAFLOW_HOST_DEVICE static Vec3d HillsVortex(const Vec3d& p) {
    const double radial = p[0] * p[0] + p[1] * p[1];
    const double square = radial + p[2] * p[2];
    if (square <= 1) {
      return 1.5 * Vec3d{p[0] * p[2], p[1] * p[2], 1 - square - radial};
    }
    const double decay = 1.5 / (square * square * std::sqrt(square));
    return {decay * p[0] * p[2], decay * p[1] * p[2], decay * (square / 1.5 - radial) - 1};
  }

  CUDAFLOW_HOST_DEVICE static Vec3d DoubleGyre(const Vec3d& p, double time) {
    constexpr double amplitude = 0.1;
    constexpr double epsilon = 0.25;
    const double a = epsilon * std::sin(2 * Pi * time / DoubleGyrePeriod);
    const double f = (a * p[0] + 1 - 2 * a) * p[0];
    const double slope = 2 * a * p[0] + 1 - 2 * a;
    return Pi * amplitude *
           Vec3d{-std::sin(Pi * f) * std::cos(Pi * p[1]),
                 std::cos(Pi * f) * std::sin(Pi * p[1]) * slope, 0};
  }

  /// Circular flux surfaces round a ring of radius 3, and a helical flux of mode (2, 1).
  CUDAFLOW_HOST_DEVICE static Vec3d Tokamak(const Vec3d& p, double perturbation) {
    constexpr double major = 3;
    const double r = Max(1.0, std::sqrt(p[0] * p[0] + p[1] * p[1])); // finite on the middle post
    const double c = p[0] / r;
    const double s = p[1] / r;
    const double x = r - major;
    const double z = p[2];
    const double q = 1.2 + 2 * (x * x + z * z);
    const double radial = (-z / q + 2 * perturbation * (z * c - x * s)) / r;
    const double vertical = (x / q + 2 * perturbation * (x * c + z * s)) / r;
    return {radial * c - major / r * s, radial * s + major / r * c, vertical};
  }

  /// It points along x, and lies 0.5 below the origin, as under a pair of sunspots.
  CUDAFLOW_HOST_DEVICE static Vec3d Dipole(const Vec3d& p) {
    const Vec3d r = p + Vec3d{0, 0, 0.5};
    const double square = Dot(r, r);
    return 1 / (square * square * std::sqrt(square)) * (3 * r[0] * r - Vec3d{square, 0, 0});
  }

  /// In m/s at a longitude and a latitude. The Earth's air goes round once in 12 days.
  CUDAFLOW_HOST_DEVICE static Vec3d GlobeRotation(const Vec3d& p, double tilt) {
    const double longitude = Degree * p[0];
    const double latitude = Degree * p[1];
    return GlobeSpeed * Vec3d{std::cos(latitude) * std::cos(tilt) +
                                  std::sin(latitude) * std::cos(longitude) * std::sin(tilt),
                              -std::sin(longitude) * std::sin(tilt), 0};
  }

  FlowKind Kind = FlowKind::Abc;
  double Time = 0;
  double Perturbation = 0;
  /// In degrees.
  double Tilt = 0;
};

struct Noise {
  /// A standard normal number that depends on the seed and the index alone.
  CUDAFLOW_HOST_DEVICE double Normal(Index index) const {
    return std::sqrt(-2 * std::log(UniformRandom(Seed, 2 * index))) *
           std::cos(2 * Pi * UniformRandom(Seed, 2 * index + 1));
  }

  /// Of each component, as a share of the flow's typical speed.
  double Level = 0;
  std::uint64_t Seed = 0;
};

/// The flow's usual box, with this many points. A flat one ignores `points[2]`.
Grid GridFor(FlowKind kind, const Vec3i& points);

/// The flow at the points that an even, unrotated grid holds.
HostArray Discretize(Context& context, const AnalyticFlow& flow, const Noise& noise,
                     const Grid& grid, ScalarType type);

struct EvaluateFlow {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Vec3i node = HeldFirst + NodeAt(HeldSize, First + i);
    const Vec3d velocity = Flow(Corner + Cast<double>(node) * Spacing);
    const Vec3d noise = MakeVec<3>([&](int c) {
      return Deviation[c] > 0 ? Deviation[c] * Random.Normal(3 * Offset(WholeSize, node) + c) : 0;
    });
    Output.Store(3 * i, velocity + noise);
  }

  AnalyticFlow Flow;
  Noise Random;
  Vec3d Deviation;
  Vec3d Corner;
  Vec3d Spacing;
  Vec3i WholeSize;
  Vec3i HeldFirst;
  Vec3i HeldSize;
  Index First;
  AnyOutput Output;
};

} // namespace cudaflow
