#pragma once

#include "Solver/Fluid.h"
#include "Transport/AdvectionKernels.h"
#include "Transport/FieldKernels.h"
#include "Transport/TransportOptions.h"

namespace cudaflow {

/// An array on its way: see CarryKernels.h.
struct AdvectedField {
  Buffer<double> Values;
  int Components = 1;
  /// Its values at the start, which are what flows in through open faces. Empty for 0.
  Buffer<double> Outside{};
  /// What decay has left of those.
  double OutsideScale = 1;
  bool IsVelocity = false;
};

/// Moves arrays between the nodes of a fluid. They stay on the device from one call to the next.
class SemiLagrangianAdvector {
public:
  /// An automatic source is a small ball, which lies `offCentre` times the half of the box from
  /// its middle, along each of the grid's axes.
  SemiLagrangianAdvector(Context& context, const Fluid& fluid, const TransportOptions& options,
                         const Vec3d& offCentre);

  /// `array` is centred like the velocity.
  AdvectedField Load(Context& context, const ArrayView& array) const;
  /// Nothing but the source's concentration.
  AdvectedField LoadSource(Context& context) const;
  AdvectedField LoadVelocity(Context& context, const ArrayView& vectors) const;
  /// Nodes that took no part get the values of `original`, or 0 if that is empty.
  HostArray Store(Context& context, const AdvectedField& field, ScalarType type,
                  const ArrayView& original = {}) const;

  FlowSpeed SpeedOf(Context& context, const double* velocity) const;
  /// Finds the ways that Carry takes.
  void Trace(Context& context, const StepVelocity& flow, double step);
  void Carry(Context& context, AdvectedField& field) const;
  /// Diffuses and decays for one step, and then applies the source if it `feeds` this field.
  void Mix(Context& context, AdvectedField& field, double step, double diffusivity, double decay,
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
