#pragma once

#include "Analyses/Lines.h"
#include "Analyses/TraceJob.h"

namespace cudaflow {

/// Arrays with a tuple for each seed.
struct FieldLineMap {
  std::vector<NamedArray> Arrays;
  /// Of both halves of each line.
  ParticleTally Tally;
};

/// Follows each seed's line both ways to the boundary of a 3-D grid. docs/field-line-map.md gives
/// the arrays and the method.
FieldLineMap MapFieldLines(Context& context, TraceJob job);

} // namespace cudaflow
