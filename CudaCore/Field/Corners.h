#pragma once

#include "Mesh/RegularMesh.h"

#ifndef __CUDACC__
#include "Field/PackedCorners.h"
#endif

namespace cudaflow {

/// The values at the eight corners of a cell, x varying fastest. The trilinear value and its
/// derivatives come from the same fetches.
template <class T, int N>
struct Corners {
  template <class Voxels>
  CUDAFLOW_HOST_DEVICE static Corners Fetch(const Voxels& voxels, const Vec3i& lo,
                                            const Vec3i& hi) {
    return {MakeVec<8>([&](int corner) { return Cast<T>(voxels.At(CornerOf(lo, hi, corner))); })};
  }

  CUDAFLOW_HOST_DEVICE void Clear(int corner) { Values[corner] = {}; }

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
  CUDAFLOW_HOST_DEVICE Vec3<Vec<T, N>> Derivatives(const Vec3<T>& weight,
                                                   const Vec3<T>& inverseSize) const {
    return MakeVec<3>([&](int a) {
      const int b = (a + 1) % 3;
      const int c = (a + 2) % 3;
      const auto edge = [&](int first) { return Values[first + (1 << a)] - Values[first]; };
      const auto face = [&](int first) {
        return Lerp(edge(first), edge(first + (1 << b)), weight[b]);
      };
      return inverseSize[a] * Lerp(face(0), face(1 << c), weight[c]);
    });
  }

  Vec<Vec<T, N>, 8> Values;
};

/// Corners as a loop keeps them from one sample to the next. Registers are scarce on a GPU, so
/// there they keep the field's type and are widened as they are used.
template <class Voxels, class Real>
#ifdef __CUDACC__
using KeptCorners =
    Corners<std::decay_t<decltype(std::declval<Voxels>().At(Vec3i{})[0])>, Voxels::Width>;
#else
using KeptCorners =
    std::conditional_t<Voxels::Width == 3, PackedCorners<Real>, Corners<Real, Voxels::Width>>;
#endif

/// Returns `blend(weight)` of some corners. If that is not finite, it is the blend over the face,
/// edge or point that the position lies on, for which the other corners are cleared and `onClear`
/// is called. A GPU would need twice the registers to leave them as they are.
template <class AnyCorners, class Real, class Blend, class OnClear>
CUDAFLOW_HOST_DEVICE auto BlendPresent(AnyCorners& corners, const UniformMesh<Real>& mesh,
                                       Vec3<Real> weight, const Blend& blend,
                                       const OnClear& onClear) {
  CUDAFLOW_NO_UNROLL
  for (bool isOnFace = false;; isOnFace = true) {
    const auto value = blend(weight);
    if (isOnFace || IsFinite(value)) {
      return value;
    }
    weight = mesh.SnapToFaces(weight);
    CUDAFLOW_UNROLL
    for (int corner = 0; corner < 8; ++corner) {
      const Vec3<Real> far = CornerOf(Vec3<Real>{1, 1, 1}, Vec3<Real>{}, corner);
      if (weight[0] == far[0] || weight[1] == far[1] || weight[2] == far[2]) {
        corners.Clear(corner);
      }
    }
    onClear();
  }
}

/// The corners of a point field, or a cell field's one value at all eight.
template <class Result, class Voxels, class Real>
CUDAFLOW_HOST_DEVICE Result FetchCorners(const Voxels& voxels, Association association,
                                         const RegularMesh<Real>& mesh,
                                         const CellWeights<Real>& cell) {
  Vec3i lo = cell.Lo;
  Vec3i hi = cell.Hi;
  if (association == Association::Cells) {
    lo = hi = mesh.CellIndex(cell.Lo);
  }
  return Result::Fetch(voxels, lo, hi);
}

} // namespace cudaflow
