#pragma once

#include "Mesh/ExplicitMeshView.h"
#include "Mesh/Grid.h"
#include "Runtime/Buffer.h"
#include "Runtime/ResidentArray.h"

#include <map>
#include <mutex>

namespace cudaflow {

struct ResidentCellSet;

/// An explicit mesh numbers its parts with 32 bits. Throws Error if there are more.
inline void RequireCountable(Index count, const char* things) {
  if (constexpr Index most = 2'000'000'000; count > most) {
    throw Error("The mesh has ", FormatCount(count), ' ', things, ", and the limit is ",
                FormatCount(most), ". Use Extract Block or Clip first.");
  }
}

/// The topology of an explicit mesh, with the arrays of a CellSetView. Its ids must be valid. The
/// meshes of a series share one if only their points move.
struct CellSet {
  /// Of the arrays here, which kernels cannot read on a GPU. It has no neighbours.
  CellSetView HostView() const;

  /// Where blocks overlap, the first wins.
  std::vector<CellBlock> Blocks;
  HostArray Shapes;
  HostArray Offsets;
  HostArray Connectivity;
  bool IsSurface = false;

  /// For ExplicitMesh: the copies that are in use, by their GPUs.
  mutable std::map<const Gpu*, std::weak_ptr<const ResidentCellSet>> Copies{};
};

/// An explicit mesh and its search structure, where one device's kernels can read them.
struct ResidentCells {
  ExplicitMeshView View;
  /// Of the thinnest cell that is not collapsed.
  double LeastThickness = 0;

  std::shared_ptr<const ResidentCellSet> Topology;
  ResidentArray Points;
  Buffer<CellTree::Node> Nodes;
  Buffer<std::uint8_t> Overlapped;
};

/// Any mesh that is not one regular grid: cells of any shapes, in blocks that need not fit each
/// other. Positions are in the world's coordinates.
class ExplicitMesh {
public:
  /// The points are float or double. Throws Error if none is finite.
  ExplicitMesh(Context& host, std::shared_ptr<const CellSet> cells, HostArray points);
  ExplicitMesh(const ExplicitMesh&) = delete;
  ExplicitMesh& operator=(const ExplicitMesh&) = delete;
  ~ExplicitMesh();

  Index Count(Association association) const {
    return association == Association::Points ? Points.Tuples : Cells->Shapes.Tuples;
  }

  /// Built on first use, and kept: on a GPU in the device cache, and on the CPU here.
  std::shared_ptr<const ResidentCells> On(Context& context) const;

  /// Whether On has nothing to build. A null `gpu` is the CPU.
  bool IsReadyOn(const Gpu* gpu) const;

  /// What a GPU has to upload.
  std::size_t Bytes() const;

  const std::shared_ptr<const CellSet> Cells;
  const HostArray Points;
  Box Bounds;
  /// A grid round the mesh, with about as many cells. It is flat if the mesh lies in a plane.
  Grid Outline;
  /// Of a sample, beside one in a hexahedron.
  double RelativeCost = 1;

private:
  std::shared_ptr<const ResidentCells> Build(Context& context) const;

  mutable std::shared_ptr<const ResidentCells> OnHost;
};

} // namespace cudaflow
