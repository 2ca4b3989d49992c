#pragma once

#include "Field/Corners.h"
#include "Field/TextureUnit.h"

namespace cudaflow {

/// A field's value, and its derivative along each axis.
template <int N>
struct Sample {
  Vec<double, N> Value;
  Vec3<Vec<double, N>> Gradient;
};

/// Interpolates point or cell fields by any method, at locations that are Inside.
///
/// A cubic that would read missing data is linear instead, so all methods have data in the same
/// cells. Only ToEdges goes further.
struct Interpolator {
  /// Whether a value is a plain blend of the cell's corners, or is the cell's own.
  CUDAFLOW_HOST_DEVICE bool IsMultilinear() const {
    return At == Association::Cells ||
           (Method == Interpolation::Linear && !Space.InterpolatesInLogarithm());
  }

  /// Whether a value is that of NearestNode.
  CUDAFLOW_HOST_DEVICE bool IsPiecewiseConstant() const {
    return At == Association::Cells ||
           (Method == Interpolation::Nearest && !Space.InterpolatesInLogarithm());
  }

  CUDAFLOW_HOST_DEVICE Vec3i NearestNode(const CellWeights<double>& cell) const {
    if (At == Association::Cells) {
      return Space.CellIndex(cell.Lo);
    }
    Vec3i nearest =
        MakeVec<3>([&](int a) { return cell.Weight[a] > 0.5 ? cell.Hi[a] : cell.Lo[a]; });
    double most = 0; // ids must not come from a point that is blanked
    CUDAFLOW_NO_UNROLL
    for (int corner = 0; corner < 8 && Space.ReachesEdges; ++corner) {
      const Vec3i node = CornerOf(cell.Lo, cell.Hi, corner);
      const double weight = cell.WeightOf(corner);
      if (weight > most && !Space.Hidden.FlagsPoint(Offset(Space.Hidden.Size, node))) {
        most = weight;
        nearest = node;
      }
    }
    return nearest;
  }

  /// The plain blend of a point field. It needs far fewer registers than Value. Unlike
  /// BlendPresent, it fetches again in the rare case, and so need not keep the corners.
  template <class Voxels>
  CUDAFLOW_HOST_DEVICE Vec<double, Voxels::Width> MultilinearValue(const Voxels& voxels, Vec3i lo,
                                                                   Vec3i hi, Vec3d weight) const {
    CUDAFLOW_NO_UNROLL
    for (bool isOnFace = false;; isOnFace = true) {
      const auto value = KeptCorners<Voxels, double>::Fetch(voxels, lo, hi).Blend(weight);
      if (isOnFace || IsFinite(value)) {
        return value;
      }
      weight = Space.Uniform.SnapToFaces(weight);
      lo = MakeVec<3>([&](int a) { return weight[a] == 1 ? hi[a] : lo[a]; });
      hi = MakeVec<3>([&](int a) { return weight[a] == 0 ? lo[a] : hi[a]; });
    }
  }

  /// Of a point field.
  template <class Voxels>
  CUDAFLOW_HOST_DEVICE Vec<double, Voxels::Width> Value(const Voxels& voxels,
                                                        const Location<double>& cell) const {
    return FromTaps<false>(voxels, cell).Value;
  }

  /// The gradient is along the world's axes.
  template <class Voxels>
  CUDAFLOW_HOST_DEVICE Sample<Voxels::Width> ValueAndGradient(const Voxels& voxels,
                                                              const Location<double>& cell) const {
    Sample<Voxels::Width> sample;
    if (At == Association::Cells) {
      sample = FromNeighbouringCells(voxels, cell);
    } else if (IsMultilinear()) {
      auto corners = Corners<double, Voxels::Width>::Fetch(voxels, cell.Lo, cell.Hi);
      const auto slopes = corners.Derivatives(cell.Weight, cell.InverseSize);
      const auto blend = [&](const Vec3d& weight) { return corners.Blend(weight); };
      sample = {BlendPresent(corners, Space.Uniform, cell.Weight, blend, [] {}),
                MakeVec<3>([&](int a) {
                  return (Space.Axes[a].IsClamped(cell.Local[a]) ? 0.0 : 1.0) * slopes[a];
                })};
    } else {
      sample = FromTaps<true>(voxels, cell);
    }
    if (Space.Oriented) {
      const auto local = sample.Gradient;
      sample.Gradient = MakeVec<3>([&](int w) {
        return Space.ToLocal[0][w] * local[0] + Space.ToLocal[1][w] * local[1] +
               Space.ToLocal[2][w] * local[2];
      });
    }
    return sample;
  }

  /// Sets the sample's value and its derivatives along the grid's axes, from one fetch of each
  /// node.
  template <bool WithGradient, class Voxels>
  CUDAFLOW_HOST_DEVICE static void Accumulate(const Voxels& voxels, const Vec3<Taps>& stencil,
                                              Sample<Voxels::Width>& sample) {
    using Sum = Vec<double, Voxels::Width>;
    const Taps& x = stencil[0];
    const Taps& y = stencil[1];
    const Taps& z = stencil[2];
    sample.Value = {};
    sample.Gradient = {};
    CUDAFLOW_NO_UNROLL
    for (int k = z.First; k <= z.Last; ++k) {
      CUDAFLOW_NO_UNROLL
      for (int j = y.First; j <= y.Last; ++j) {
        Sum row{};
        Sum rowSlope{};
        for (int i = x.First; i <= x.Last; ++i) {
          const Sum value = Cast<double>(voxels.At({x.Node[i], y.Node[j], z.Node[k]}));
          row = row + x.Weight[i] * value;
          rowSlope = rowSlope + x.Slope[i] * value;
        }
        sample.Value = sample.Value + y.Weight[j] * z.Weight[k] * row;
        if constexpr (WithGradient) {
          sample.Gradient = sample.Gradient + Vec3<Sum>{y.Weight[j] * z.Weight[k] * rowSlope,
                                                        y.Slope[j] * z.Weight[k] * row,
                                                        y.Weight[j] * z.Slope[k] * row};
        }
      }
    }
  }

  CUDAFLOW_HOST_DEVICE bool TouchesHidden(const Vec3<Taps>& stencil) const {
    bool touches = false;
    CUDAFLOW_NO_UNROLL
    for (int slot = 0; slot < 64 && !Space.Hidden.IsEmpty(); ++slot) {
      // An unused slot repeats its neighbour, and the nodes of slots 0 to 2 start the cells.
      const Vec3i slots{slot % 4, slot / 4 % 4, slot / 16};
      const auto node = [&](int last) {
        return MakeVec<3>([&](int a) {
          return stencil[a].Node[Clamp(slots[a], stencil[a].First,
                                       Max(stencil[a].First, stencil[a].Last - last))];
        });
      };
      touches = touches || Space.Hidden.FlagsPoint(Offset(Space.Hidden.Size, node(0))) ||
                Space.Hidden.FlagsCell(Offset(Space.CellArraySize, Space.CellIndex(node(1))));
    }
    return touches;
  }

  RegularMesh<double> Space;
  Association At;
  Interpolation Method = Interpolation::Linear;

private:
  /// Differences between the cells on either side: one-sided where one of them has no data.
  template <class Voxels>
  CUDAFLOW_HOST_DEVICE CUDAFLOW_RARE Sample<Voxels::Width>
  FromNeighbouringCells(const Voxels& voxels, Location<double> cell) const {
    Sample<Voxels::Width> sample{Cast<double>(voxels.At(Space.CellIndex(cell.Lo))), {}};
    CUDAFLOW_UNROLL
    for (int a = 0; a < 3; ++a) {
      Vec<double, Voxels::Width> change{};
      double distance = 0;
      CUDAFLOW_NO_UNROLL
      for (int side = -1; side <= 1 && cell.InverseSize[a] != 0; side += 2) {
        Vec3d beyond = cell.Local;
        beyond[a] = cell.Beyond(a, side > 0);
        const Location<double> other = Space.FindCell(beyond);
        if (other.Status != LocationStatus::Inside || other.Lo == cell.Lo || Space.Hides(other)) {
          continue;
        }
        if (const auto value = Cast<double>(voxels.At(Space.CellIndex(other.Lo)));
            IsFinite(value)) {
          change = change + static_cast<double>(side) * (value - sample.Value);
          distance += (1 / cell.InverseSize[a] + 1 / other.InverseSize[a]) / 2;
        }
      }
      sample.Gradient[a] = distance != 0 ? 1 / distance * change : change;
    }
    return sample;
  }

  /// The linear blend of the corners that have data, over the sum of their weights.
  template <class Voxels>
  CUDAFLOW_HOST_DEVICE Sample<Voxels::Width> FromPresentCorners(const Voxels& voxels,
                                                                const Vec3<Taps>& stencil) const {
    Sample<Voxels::Width> sum{};
    double weights = 0;
    Vec3d slopes{};
    double share = 0;
    CUDAFLOW_NO_UNROLL
    for (int corner = 0; corner < 8; ++corner) {
      const Vec3i slots = CornerOf(Vec3i{1, 1, 1}, Vec3i{2, 2, 2}, corner);
      if (slots[0] > stencil[0].Last || slots[1] > stencil[1].Last || slots[2] > stencil[2].Last) {
        continue;
      }
      const Vec3i node = MakeVec<3>([&](int a) { return stencil[a].Node[slots[a]]; });
      const Vec3d w = MakeVec<3>([&](int a) { return stencil[a].Weight[slots[a]]; });
      const Index point = Offset(Space.Hidden.Size, node);
      const auto value = Cast<double>(voxels.At(node));
      const bool isFlagged = Space.Hidden.FlagsPoint(point);
      const double weight = w[0] * w[1] * w[2];
      share += isFlagged || IsFinite(value) ? weight * Space.Hidden.ShareAt(point) : 0;
      if (!isFlagged && IsFinite(value)) {
        weights += weight;
        sum.Value = sum.Value + weight * value;
        CUDAFLOW_UNROLL
        for (int a = 0; a < 3; ++a) {
          const double slope = stencil[a].Slope[slots[a]] * w[(a + 1) % 3] * w[(a + 2) % 3];
          slopes[a] += slope;
          sum.Gradient[a] = sum.Gradient[a] + slope * value;
        }
      }
    }
    const double scale = Blanking::IsWithinEdge(share) ? 1 / weights : NaN;
    const auto value = scale * sum.Value;
    return {value,
            MakeVec<3>([&](int a) { return scale * (sum.Gradient[a] - slopes[a] * value); })};
  }

  /// The location is a copy, because a GPU keeps in memory whatever a loop indexes.
  template <bool WithGradient, class Voxels>
  CUDAFLOW_HOST_DEVICE Sample<Voxels::Width> FromTaps(const Voxels& voxels,
                                                      Location<double> cell) const {
    Sample<Voxels::Width> sample{};
    CUDAFLOW_NO_UNROLL
    for (Interpolation method = Method;; method = Interpolation::Linear) {
      Vec3<Taps> stencil;
      CUDAFLOW_NO_UNROLL
      for (int a = 0; a < 3; ++a) {
        stencil[a] = CellSide(Space, cell, a).TapsFor(method);
      }
      if (method == Interpolation::Nearest && Space.ReachesEdges) {
        return {Cast<double>(voxels.At(NearestNode(cell))), {}};
      }
      if (method == Interpolation::ToEdges) {
        return FromPresentCorners(voxels, stencil);
      }
      if (WithGradient || method != Interpolation::TextureUnit) {
        Accumulate<WithGradient>(voxels, stencil, sample);
      }
      if (method == Interpolation::TextureUnit) {
        sample.Value = texture_unit::Blend(voxels, stencil);
      }
      if (method == Interpolation::Linear && !IsFinite(sample.Value)) {
        sample.Value = MultilinearValue(voxels, cell.Lo, cell.Hi,
                                        MakeVec<3>([&](int a) { return stencil[a].Weight[2]; }));
      }
      if (method != Interpolation::Cubic || (IsFinite(sample.Value) && !TouchesHidden(stencil))) {
        return sample;
      }
    }
  }
};

} // namespace cudaflow
