#pragma once

#include "Analyses/Crossings.h"

namespace cudaflow {

struct RotationalTransforms {
  /// The map's fixed point, relative to the grid's origin. NaN if none is found.
  Vec3d Axis{NaN, NaN, NaN};
  /// Poloidal turns round the axis for each toroidal turn, or NaN.
  std::vector<double> OfLines;
};

/// Of the crossings that FindCrossings gave for the same arguments. docs/poincare-map.md gives the
/// method.
RotationalTransforms MeasureRotation(Context& context, Bricks& field, const TraceJob& job,
                                     const CrossingRecorder& rules, int sense,
                                     const Crossings& crossings);

} // namespace cudaflow
