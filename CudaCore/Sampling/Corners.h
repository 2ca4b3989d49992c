#pragma once

#include "Field/Locator.h"

namespace cudaflow {

/// The values at the eight corners of a cell, x varying fastest. The trilinear value and its
/// derivatives come from the same fetches.
template <class T, int N>
struct Corners {
  template <class Voxels>
  CUDAFLOW_HOST_DEVICE static Corners Fetch(const Voxels& voxels, const Vec3i& lo,
                                            const Vec3i& hi) {
    return {MakeVec<8>([&](int corner) {
      return Cast<T>(
          voxels.At(MakeVec<3>([&](int a) { return ((corner >> a) & 1) != 0 ? hi[a] : lo[a]; })));
    })};
  }

  /// A NaN corner gives NaN, even at weight 0.
  template <class Real>
  CUDAFLOW_HOST_DEVICE Vec<Real, N> Blend(const Vec3<Real>& weight) const {
    const auto row = [&](int first) {
      return Lerp(Cast<Real>(Values[first]), Cast<Real>(Values[first + 1]), weight[0]);
    };
    const auto slice = [&](int first) { return Lerp(row(first), row(first + 2), weight[1]); };
    return Lerp(slice(0), slice(4), weight[2]);
  }

  /// Blend in the order of VTK's operations, so that it rounds the same way.
  template <class Real>
  CUDAFLOW_HOST_DEVICE Vec<Real, N> WeightedSum(const Vec3<Real>& weight) const {
    const auto term = [&](int corner) {
      const auto side = [&](int a) { return ((corner >> a) & 1) != 0 ? weight[a] : 1 - weight[a]; };
      return side(0) * side(1) * side(2) * Cast<Real>(Values[corner]);
    };
    Vec<Real, N> sum = term(0);
    CUDAFLOW_UNROLL
    for (int corner = 1; corner < 8; ++corner) {
      sum = sum + term(corner);
    }
    return sum;
  }

  /// The derivative along each of the grid's axes.
  CUDAFLOW_HOST_DEVICE Vec3<Vec<T, N>> Derivatives(const Cell<T>& cell) const {
    return MakeVec<3>([&](int a) {
      const int b = (a + 1) % 3;
      const int c = (a + 2) % 3;
      const auto edge = [&](int first) { return Values[first + (1 << a)] - Values[first]; };
      const auto face = [&](int first) {
        return Lerp(edge(first), edge(first + (1 << b)), cell.Weight[b]);
      };
      return cell.InverseSize[a] * Lerp(face(0), face(1 << c), cell.Weight[c]);
    });
  }

  Vec<Vec<T, N>, 8> Values;
};

/// The corners of a point field, or a cell field's one value at all eight.
template <class T, class Voxels, class Real>
CUDAFLOW_HOST_DEVICE Corners<T, Voxels::Width> FetchCorners(const Voxels& voxels, Centring centring,
                                                            const Locator<Real>& grid,
                                                            const Cell<Real>& cell) {
  const bool onCells = centring == Centring::Cells;
  const Vec3i index = grid.CellIndex(cell);
  return Corners<T, Voxels::Width>::Fetch(voxels, onCells ? index : cell.Lo,
                                          onCells ? index : cell.Hi);
}

} // namespace cudaflow
