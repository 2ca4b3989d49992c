#pragma once

#include "Field/ResidentField.h"
#include "Mesh/Blanking.h"
#include "Runtime/Buffer.h"

namespace cudaflow {

/// One byte for each point or cell, of which `Bits` mean "no data here". Empty if nothing is.
struct BlankFlags {
  ArrayView Flags;
  std::uint8_t Bits = 0;
};

struct Pieces;

/// A grid, and the parts of it that hold no data.
struct Mesh {
  Grid Geometry;
  BlankFlags BlankPoints{};
  BlankFlags BlankCells{};
  /// Set if the grid is split among ranks. The flags, and the values of the fields on this domain,
  /// are then in the pieces: their own views give only types and components.
  std::shared_ptr<const Pieces> Split{};
};

struct DataSet {
  Mesh Space;
  std::vector<Field> Fields;
};

/// Keeps alive what a RegularMesh and a Blanking point to.
class ResidentMesh {
public:
  ResidentMesh(Context& context, const Mesh& domain);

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

struct ResidentData {
  ResidentData(Context& context, const DataSet& data);

  ResidentMesh Space;
  std::vector<ResidentField> Fields;
};

} // namespace cudaflow
