#pragma once

#include "Mesh/Grid.h"
#include "Runtime/Array.h"
#include "Runtime/Context.h"

namespace cudaflow {

/// Of the points that are finite.
Box BoundsOf(Context& host, const ArrayView& points);

/// A uniform grid round some points, with about this many cells, and the world's origin. Round a
/// surface that lies in a plane it is flat, and turned as that plane is.
Grid OutlineOf(Context& host, const ArrayView& points, const Box& bounds, Index cells,
               bool isSurface);

} // namespace cudaflow
