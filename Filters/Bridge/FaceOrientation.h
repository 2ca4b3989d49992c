#pragma once

#include "Runtime/Array.h"

namespace cudaflow::bridge {

/// The ids of some points, in order round it.
using Polygon = std::vector<int>;

/// Turns a polyhedron's faces so that each runs anticlockwise, seen from outside.
void OrientOutwards(std::vector<Polygon>& faces, const ArrayView& points);

} // namespace cudaflow::bridge
