#pragma once

#include "Mesh/ExplicitMesh.h"
#include "Mesh/RegularMesh.h"
#include "Runtime/Buffer.h"
#include "Runtime/ResidentArray.h"

namespace cudaflow {

/// One byte for each point or cell, of which `Bits` mean "no data here". Empty if nothing is.
struct BlankFlags {
  ArrayView Flags;
  std::uint8_t Bits = 0;
};

/// A regular grid or an explicit mesh, and the parts of it that hold no data.
struct Mesh {
  /// For an explicit mesh, its outline.
  Grid Geometry;
  BlankFlags BlankPoints{};
  BlankFlags BlankCells{};
  /// Null for a regular grid.
  std::shared_ptr<const ExplicitMesh> Explicit{};
};

/// Keeps alive what a RegularMesh or an ExplicitMeshView points to.
class ResidentMesh {
public:
  ResidentMesh(Context& context, const Mesh& mesh);

  /// `tolerance` is the distance outside the grid that still counts as on its boundary.
  template <class Real>
  RegularMesh<Real> View(double tolerance) const;

  bool IsExplicit() const { return Cells != nullptr; }

  bool IsCurvedSurface() const {
    return IsExplicit() && Cells->View.Cells.IsSurface && Geometry.Dimension() == 3;
  }

  /// Whether both are explicit, and differ at most in their points and their blanking.
  bool HasCellsOf(const ResidentMesh& other) const {
    return IsExplicit() && other.IsExplicit() && Cells->Topology == other.Cells->Topology;
  }

  bool HasPointsOf(const ResidentMesh& other) const { return Source == other.Source; }

  /// Of an explicit mesh. It moves to the points of a `later` one that has its cells.
  ExplicitMeshView ExplicitView(const ResidentMesh* later = nullptr) const;

  double SmallestCellSide() const {
    return Min(Geometry.SmallestCellSide(), IsExplicit() ? Cells->LeastThickness : Infinity);
  }

  const Blanking& Hidden() const { return Blanks; }
  const Grid& Shape() const { return Geometry; }

private:
  Grid Geometry;
  std::array<Buffer<double>, 3> Coordinates;
  ResidentArray PointFlags;
  ResidentArray CellFlags;
  Blanking Blanks;
  std::shared_ptr<const ExplicitMesh> Source;
  std::shared_ptr<const ResidentCells> Cells;
};

} // namespace cudaflow
