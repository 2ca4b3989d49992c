#pragma once

#include "Field/Interpolator.h"
#include "Sampling/Positions.h"

namespace cudaflow {

/// `IsSimple` says that the field is multilinear or piecewise constant, and no gradient is wanted.
template <class Voxels, bool IsSimple>
struct SampleField {
  static constexpr int Width = Voxels::Width;
  using Found = std::conditional_t<IsSimple, CellWeights<double>, Location<double>>;

  CUDAFLOW_HOST_DEVICE void operator()(Index i) const { Finish(i, Prepare(i)); }

  bool IsPlainlyLinear() const {
    return Sampler.Space.IsUniform && Sampler.At == Association::Points &&
           Sampler.Method == Interpolation::Linear;
  }

  CUDAFLOW_HOST_DEVICE Found Prepare(Index i) const {
    Found cell;
    if constexpr (IsSimple) {
      cell = Sampler.Space.WeightsAt(Points[i]);
    } else {
      cell = Sampler.Space.Locate(Points[i]);
    }
    if (Points.AreExplicit()) { // a lattice's reads are in order, and foreseen by the hardware
      Data.Prefetch(cell.Lo);
    }
    return cell;
  }

  CUDAFLOW_HOST_DEVICE void Finish(Index i, const Found& cell) const {
    const bool hasData = cell.Status == LocationStatus::Inside;
    if (Valid != nullptr) {
      Valid[i] = hasData ? 1 : 0;
    }
    const int components = Width == 3 ? 3 : Data.Components;
    for (int first = 0; first < components; first += Width) {
      const Index target = i * components + first;
      const Voxels voxels = Data.From(first);
      const auto fill = MakeVec<Width>([&](int) { return Fill; });
      if constexpr (IsSimple) {
        if (!hasData) {
          Values.Store(target, fill);
        } else if (Sampler.At == Association::Points && Sampler.Method == Interpolation::Linear) {
          Values.Store(target, Sampler.MultilinearValue(voxels, cell.Lo, cell.Hi, cell.Weight));
        } else {
          Copy(voxels, Sampler.NearestNode(cell), target);
        }
      } else if (Gradients.Data == nullptr) {
        Values.Store(target, hasData ? Sampler.Value(voxels, cell) : fill);
      } else {
        const Sample<Width> sample = hasData ? Sampler.ValueAndGradient(voxels, cell)
                                             : Sample<Width>{fill, {fill, fill, fill}};
        Values.Store(target, sample.Value);
        // In VTK's order: du/dx, du/dy, du/dz, dv/dx and so on.
        Gradients.Store(3 * target,
                        MakeVec<3 * Width>([&](int n) { return sample.Gradient[n % 3][n / 3]; }));
      }
    }
  }

  CUDAFLOW_HOST_DEVICE void Copy(const Voxels& voxels, const Vec3i& node, Index target) const {
    if constexpr (std::is_same_v<Voxels, LinearVoxels<AnyValues, Width>>) {
      // Large ids would not survive the way through a double.
      if (Values.Type == ScalarType::Int64 || Values.Type == ScalarType::UInt64) {
        for (int c = 0; c < Width; ++c) {
          Values.As<std::int64_t>()[target + c] =
              voxels.Data.template As<std::int64_t>()[voxels.OffsetOf(node) + c];
        }
        return;
      }
    }
    Values.Store(target, Cast<double>(voxels.At(node)));
  }

  Interpolator Sampler;
  Positions Points;
  Voxels Data;
  double Fill;
  AnyOutput Values;
  /// Null if they are not wanted.
  AnyOutput Gradients;
  /// Unless null, gets 1 for each position that has data.
  std::int8_t* Valid;
};

} // namespace cudaflow
