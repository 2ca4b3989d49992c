#pragma once

#include "Analyses/Seeds.h"

namespace cudaflow {

// The seed types in an explicit mesh. They run on the host.

/// Those of the plane's seeds in the mesh's outline that lie in the mesh. On a curved surface they
/// are moved onto it, where it passes between them.
HostArray PlaceSeedsOnPlane(Context& host, const Mesh& mesh, const SeedPlane& plane);

/// Evenly by volume, or on a surface by area, over the cells that are not hidden. The seeds do not
/// depend on the order of the cells. There are none if all are hidden.
HostArray ScatterSeeds(Context& host, const Mesh& mesh, const SeedScatter& scatter);

} // namespace cudaflow
