#pragma once

#include "Mesh/CellLocator.h"
#include "Runtime/Buffer.h"
#include "Sampling/Positions.h"

namespace cudaflow {

/// `snapped`, unless null, gets the positions as they are moved onto the mesh. If that moves,
/// `later` is the share of the way that it has come.
Buffer<CellLocation> LocateInCells(Context& context, const ExplicitMeshView& mesh,
                                   const Tolerance& tolerance, const Positions& positions,
                                   Index count, Vec3d* snapped = nullptr, double later = 0);

} // namespace cudaflow
