#pragma once

#include "Mesh/Grid.h"
#include "Solver/Solver.h"

namespace cudaflow {

/// One node's part in the divergence of ParaView's Gradient filter, along one axis: central inside,
/// one-sided on a face.
struct Tap {
  /// The derivative here is (v[Hi] - v[Lo]) * InverseLength, in units of the shortest cell side.
  double InverseLength;
  /// The trapezoid weight, in units of the axis's mean spacing.
  double Width;
  int Lo;
  int Hi;
  /// The points whose velocity couples this node to its next and previous; negative for none.
  int NextVia;
  int PreviousVia;
  bool OnWall;
  /// Every second node of an axis that has faces.
  bool Flips = false;
};

/// The nodes on which a field is projected: a grid's points or its cells' centres, less any
/// repeated end.
struct Stencil {
  Stencil(const Grid& grid, Association association);

  /// This rank's part of the nodes. Its halo has those up to `reach` away, across the ends too with
  /// `wraps`.
  Subdomain ShareIn(const Communicator& comm, bool wraps, int reach = 2) const;
  /// As a rank's kernels take them.
  std::vector<Tap> TapsIn(const Subdomain& share, int axis) const;

  Vec3i Size{};
  /// 1 along a periodic axis.
  Vec3i Periodic{};
  double ShortestSide = 1;
  std::array<std::vector<Tap>, 3> Taps;
  /// Of D W^-1 D^T, up to signs that make all its edges pull the same way.
  LaplacianTables Matrix;
};

} // namespace cudaflow
