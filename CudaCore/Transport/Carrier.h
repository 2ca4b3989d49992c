#pragma once

#include "Projection/Fluid.h"
#include "Transport/CargoKernels.h"
#include "Transport/CarryKernels.h"
#include "Transport/TransportOptions.h"

namespace cudaflow {

/// An array on its way: see CarryKernels.h.
struct Cargo {
  Buffer<double> Values;
  int Components = 1;
  /// Its values at the start, which are what flows in through open faces. Empty for 0.
  Buffer<double> Outside{};
  /// What decay has left of those.
  double OutsideScale = 1;
  bool IsVelocity = false;
};

/// Moves arrays between the nodes of a fluid. They stay on the device from one call to the next.
class Carrier {
public:
  /// An automatic source is a small ball, which lies `offCentre` times the half of the box from
  /// its middle, along each of the grid's axes.
  Carrier(Context& context, const Fluid& fluid, const TransportOptions& options,
          const Vec3d& offCentre);

  /// `array` is centred like the velocity.
  Cargo Load(Context& context, const ArrayView& array) const;
  /// Nothing but the source's concentration.
  Cargo LoadSource(Context& context) const;
  Cargo LoadVelocity(Context& context, const ArrayView& vectors) const;
  /// Nodes that took no part get the values of `original`, or 0 if that is empty.
  HostArray Store(Context& context, const Cargo& cargo, ScalarType type,
                  const ArrayView& original = {}) const;

  Pace PaceOf(Context& context, const double* velocity) const;
  /// Finds the ways that Carry takes.
  void Trace(Context& context, const StepVelocity& flow, double step);
  void Carry(Context& context, Cargo& cargo) const;
  /// Diffuses and decays for one step, and then applies the source if it `feeds` this cargo.
  void Mix(Context& context, Cargo& cargo, double step, double diffusivity, double decay,
           bool feeds) const;

  const FluidNodes Nodes;
  const ResidentNodeSpace Space;
  /// The source's greatest concentration in the fluid.
  double SourcePeak() const { return Peak; }

private:
  void Draw(Context& context, const Grid& grid, const Source& source, const Vec3d& offCentre);

  AdvectionScheme Scheme;
  bool SourceGoesOn;
  Buffer<double> Concentration;
  double Peak = 0;
  Buffer<Vec3d> Departures;
  Buffer<Vec3d> Arrivals;
};

} // namespace cudaflow
