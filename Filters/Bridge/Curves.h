#pragma once

#include "Runtime/Array.h"

class vtkDataSet;

namespace cudaflow::bridge {

/// Adds both ends of each segment of a block's lines, or else of the line through all its points,
/// which `points` has on the host. Throws Error for a block of surfaces or volumes.
void AppendSegments(vtkDataSet* block, const ArrayView& points, std::vector<Vec3d>& ends);

/// Joins segments that share an end, which Slice and Contour give in no order. One that several
/// ranks have counts once.
std::vector<std::vector<Vec3d>> JoinSegments(const std::vector<std::vector<Vec3d>>& byRank);

} // namespace cudaflow::bridge
