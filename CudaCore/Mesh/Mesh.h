#pragma once

#include "Mesh/RegularMesh.h"
#include "Runtime/Buffer.h"
#include "Runtime/ResidentArray.h"

namespace cudaflow {

/// One byte for each point or cell, of which `Bits` mean "no data here". Empty if nothing is.
struct BlankFlags {
  ArrayView Flags;
  std::uint8_t Bits = 0;
};

/// A grid, and the parts of it that hold no data.
struct Mesh {
  Grid Geometry;
  BlankFlags BlankPoints{};
  BlankFlags BlankCells{};
};

/// Keeps alive what a RegularMesh points to.
class ResidentMesh {
public:
  ResidentMesh(Context& context, const Mesh& mesh);

  /// `tolerance` is the distance outside the grid that still counts as on its boundary.
  template <class Real>
  RegularMesh<Real> View(double tolerance) const;

  const Blanking& Hidden() const { return Blanks; }
  const Grid& Shape() const { return Geometry; }

private:
  Grid Geometry;
  std::array<Buffer<double>, 3> Coordinates;
  ResidentArray PointFlags;
  ResidentArray CellFlags;
  Blanking Blanks;
};

} // namespace cudaflow
