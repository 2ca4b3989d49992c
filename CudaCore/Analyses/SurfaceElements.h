#pragma once

#include "Base/Box.h"

#include <vector>

namespace cudaflow {

/// The part of a surface that lies in some bounds, cut into triangles for the midpoint rule. In
/// flat bounds it is a curve, and its areas are lengths.
class SurfaceElements {
public:
  /// In units of the `spacing` along each axis, no edge of an element is longer than 1.
  SurfaceElements(const Box& bounds, const Vec3d& spacing);

  /// These throw Error once there are too many elements.
  void AddPlane(const Vec3d& origin, const Vec3d& normal);
  void AddTriangle(const Vec3<Vec3d>& corners);
  /// Counts only in flat bounds.
  void AddSegment(const Vec3d& from, const Vec3d& to);

  /// If all normals lie along one line, as a slice's do, turns them up the axis that they are
  /// nearest to.
  void AlignIfPlane();

  bool IsFlat() const { return FlatAxis >= 0; }

  Vec3d Spacing;
  std::vector<Vec3d> Centres;
  /// Along the normals.
  std::vector<Vec3d> Areas;

private:
  void Bisect(const Vec3<Vec3d>& corners);

  /// Flat ones are given a thickness of Spacing.
  Box Bounds;
  int FlatAxis = -1;
};

} // namespace cudaflow
