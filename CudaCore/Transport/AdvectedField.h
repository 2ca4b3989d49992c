#pragma once

#include "Transport/SourceTerm.h"

namespace cudaflow {

/// An array at the nodes of a mesh, which must outlive it. It stays on the device, in double. NaN
/// marks a node that takes no part: it is never read by its neighbours, and stays NaN.
struct AdvectedField {
  /// `array` lies where the fluid's velocity does. A velocity is turned into the grid's axes.
  AdvectedField(Context& context, const TransportMesh& mesh, const ArrayView& array,
                bool isVelocity = false);
  /// Nothing but the source's concentration.
  AdvectedField(Context& context, const TransportMesh& mesh, const SourceTerm& source);

  void Diffuse(Context& context, double diffusivity, double step);
  /// Decays for one step, and then rises to the concentration of the source, unless that is null.
  void DecayAndRelease(Context& context, double decay, double step, const double* source);

  /// Nodes that took no part get the values of `original`, or 0 if that is empty.
  HostArray Store(Context& context, ScalarType type, const ArrayView& original = {}) const;

  const TransportMesh* Owner;
  int Components;
  bool IsVelocity;
  Buffer<double> Values;
  /// Its values at the start, which are what flows in through open faces. Empty for 0.
  Buffer<double> Outside;
  /// What decay has left of those.
  double OutsideScale = 1;
};

} // namespace cudaflow
