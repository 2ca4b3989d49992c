#pragma once

#include "Transport/TransportMesh.h"
#include "Transport/TransportOptions.h"

namespace cudaflow {

/// A Source's concentration at each node.
struct SourceTerm {
  /// An automatic source is a small ball, which lies `offCentre` times the half of the box from
  /// its middle, along each of the grid's axes.
  SourceTerm(Context& context, const TransportMesh& mesh, const Grid& grid, const Source& source,
             const Vec3d& offCentre);

  /// Null unless it goes on after the start.
  const double* Continuous() const { return IsContinuous ? Concentration.Data() : nullptr; }

  /// Empty if there is no source.
  Buffer<double> Concentration;
  /// The greatest in the fluid.
  double Peak = 0;
  bool IsContinuous;
};

} // namespace cudaflow
