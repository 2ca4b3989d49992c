#pragma once

#include "Mesh/RegularMesh.h"
#include "Runtime/Body.h"

namespace cudaflow {

/// The square of the cells that a node's velocity crosses in unit time; 0 where it has none.
template <class Voxels>
struct SquaredCellRate {
  CUDAFLOW_HOST_DEVICE Greatest operator()(const Vec3i& node) const {
    const Vec3d cells =
        Space.Local(Cast<double>(Vectors.At(node))) * MakeVec<3>([&](int a) {
          const MeshAxis<double>& axis = Space.Axes[a];
          return axis.Type == Axis::Kind::Uniform
                     ? axis.InverseSpacing
                     : 1 / axis.WidthOf(Min(Space.Uniform.Held[a].PointIn(node[a]), axis.LastCell));
        });
    return {IsFinite(cells) && Space.Shows(node, At) ? Dot(cells, cells) : 0};
  }

  RegularMesh<double> Space;
  Association At;
  Voxels Vectors;
};

} // namespace cudaflow
