#pragma once

#include "Mesh/CellShape.h"
#include "Runtime/Array.h"
#include "Runtime/Context.h"

class vtkDataSet;

namespace cudaflow::bridge {

/// A block's cells as a CellSet has them, with ids and offsets that count from its own start.
struct BlockCells {
  /// As in a CellBlock.
  Vec3i StructuredSize{};
  HostArray Shapes;
  HostArray Offsets;
  HostArray Connectivity;
  /// The block's own cell for each of these. Empty unless some were subdivided.
  HostArray SourceCells;
};

/// Whether cells of one of VTK's types are cut into triangles or tetrahedra.
bool IsSubdivided(int type);

/// Cells of another dimension become empty, and so do those that `ghosts`, unless null, marks as
/// another block's. Throws an Error that names the cell, if one is broken.
BlockCells ImportCells(Context& host, vtkDataSet* block, int dimension, const std::uint8_t* ghosts);

} // namespace cudaflow::bridge
