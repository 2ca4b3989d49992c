#pragma once

#include "Field/CellField.h"
#include "Mesh/Metric.h"
#include "Runtime/Body.h"

namespace cudaflow {

/// The square of the cells that a node's velocity crosses in unit time; 0 where it has none.
template <class Voxels>
struct SquaredCellRate {
  CUDAFLOW_HOST_DEVICE Greatest operator()(const Vec3i& node) const {
    Vec3d rates = Cast<double>(Vectors.At(node));
    if (!IsPlain) {
      rates = Lengths.StepRates(PositionOfNode(Space, node), rates);
    }
    const Vec3d cells =
        Space.Local(rates) * MakeVec<3>([&](int a) {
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
  Metric Lengths;
  bool IsPlain;
};

/// The same at the centre of each cell of an explicit mesh. A sliver or a thin wall cell counts as
/// a tenth as thick as it is long, or it alone would set the step.
struct SquaredRateInCells {
  CUDAFLOW_HOST_DEVICE Greatest operator()(Index i) const {
    const Cell cell(Space, static_cast<int>(i), 0);
    if (cell.IsEmpty() || cell.IsHidden || !(cell.Length() > 0)) {
      return {};
    }
    const Vec3d velocity = cell.Tangential(Lengths.StepRates(
        cell.Position(cell.Centre()), Vectors.Value(Space, {cell.Centre(), cell.Id})));
    const Vec3d sides = cell.Bounds.Sides();
    const Vec3d boxes =
        MakeVec<3>([&](int a) { return sides[a] > 0 ? velocity[a] / sides[a] : 0; });
    const double most = Lengths.System.IsCurved() // whose axes differ in their units
                            ? 100 * Dot(boxes, boxes)
                            : 100 * Dot(velocity, velocity) / cell.Bounds.SquaredDiagonal();
    return {IsFinite(velocity) ? Min(most, cell.SquaredRate(cell.Centre(), velocity)) : 0};
  }

  ExplicitMeshView Space;
  CellField Vectors;
  Metric Lengths;
};

} // namespace cudaflow
