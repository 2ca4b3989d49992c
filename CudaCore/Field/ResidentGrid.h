#pragma once

#include "Field/Blanking.h"
#include "Field/Resident.h"
#include "Runtime/Buffer.h"

namespace cudaflow {

/// One byte for each point or cell, of which `Bits` mean "no data here". Empty if nothing is.
struct BlankFlags {
  ArrayView Flags;
  std::uint8_t Bits = 0;
};

/// A grid, and the parts of it that hold no data.
struct Domain {
  Grid Geometry;
  BlankFlags BlankPoints{};
  BlankFlags BlankCells{};
};

/// Keeps alive what a Locator and a Blanking point to.
class ResidentGrid {
public:
  ResidentGrid(Context& context, const Domain& domain);

  /// `tolerance` is the distance outside the grid that still counts as on its boundary.
  template <class Real>
  Locator<Real> MakeLocator(double tolerance) const;

  const Blanking& Hidden() const { return Blanks; }

private:
  Grid Geometry;
  std::array<Buffer<double>, 3> Coordinates;
  ResidentArray PointFlags;
  ResidentArray CellFlags;
  Blanking Blanks;
};

} // namespace cudaflow
