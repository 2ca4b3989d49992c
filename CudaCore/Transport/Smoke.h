#pragma once

#include "Runtime/DeviceChoice.h"
#include "Solver/Projector.h"
#include "Transport/SemiLagrangianAdvector.h"

namespace cudaflow {

struct SmokeJob {
  /// Whatever is not fluid must be solid.
  Fluid Start;
  /// Its Decay is the density's. The source sets temperature and density alike.
  TransportOptions Options{};
  /// The upward acceleration is Buoyancy * temperature - Weight * density.
  double Buoyancy = 1;
  double Weight = 0;
  /// In the world. With 0 it is along the last of the grid's axes that is not flat.
  Vec3d Up{};
  /// The temperature's rate of decay.
  double Cooling = 0;
  double Viscosity = 0;
  SolveLimits Limits{};
};

/// Of one step's projection.
struct SmokeStep : Convergence {
  /// At its end, from 0.
  double Time = 0;
  DivergenceFigures Before{};
  DivergenceFigures After{};
};

/// Incompressible, buoyant flow. docs/smoke.md gives the method.
class Smoke {
public:
  Smoke(Context& context, SmokeJob job);

  /// Steps end on this time, which counts from 0.
  void GoTo(Context& context, double time);

  struct Frame {
    HostArray Velocity;
    HostArray Temperature;
    HostArray Density;
  };
  Frame Store(Context& context, ScalarType type) const;

  const TransportMesh& GetMesh() const { return Space; }
  const SourceTerm& GetSource() const { return Release; }
  /// The first is the projection of the velocity at the start.
  const std::vector<SmokeStep>& History() const { return Steps; }

private:
  void Step(Context& context, double step);
  void RemoveOddEvenPatterns(Context& context);
  void Project(Context& context, double time);

  SmokeJob Job;
  /// A unit vector along the grid's axes.
  Vec3d Up;
  TransportMesh Space;
  SourceTerm Release;
  SemiLagrangianAdvector Mover;
  Projector Pressure;
  AdvectedField Velocity;
  AdvectedField Temperature;
  AdvectedField Density;
  FlowSpeed Speed;
  std::vector<SmokeStep> Steps;
};

/// Of this many frames.
CostEstimate EstimateCost(const SmokeJob& job, int frames);

} // namespace cudaflow
