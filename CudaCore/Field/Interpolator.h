#pragma once

#include "Field/Corners.h"
#include "Field/TextureUnit.h"
#include "Mesh/Blanking.h"

namespace cudaflow {

/// A position that has been looked up.
struct Site {
  Vec3d Local;
  Location<double> Place;
  bool HasData;
};

/// A sample, with its derivatives along the world's axes.
template <int N>
struct Jet {
  Vec<double, N> Value;
  Vec3<Vec<double, N>> Gradient;
  /// The nodes and the weights that gave it.
  Vec3<Taps> Stencil;
};

/// Samples point or cell fields by any method, on grids of any dimension, on the host and the
/// device alike. Kernels that need only trilinear values have faster ways of their own.
///
/// A cubic that would read missing data is linear instead, so all methods have data in the same
/// cells.
struct Interpolator {
  CUDAFLOW_HOST_DEVICE Site Find(const Vec3d& position, Frame frame = Frame::World) const {
    const Vec3d local = Space.Local(position, frame);
    Location<double> cell = Space.Locate(local);
    const bool hasData = Hidden.FindData(Space, local, cell);
    return {local, cell, hasData};
  }

  /// The site must have data, here and below.
  template <class Voxels>
  CUDAFLOW_HOST_DEVICE Vec<double, Voxels::Width>
  Value(const Voxels& voxels, Association association, const Site& site) const {
    return Blend<false>(voxels, association, site).Value;
  }

  template <class Voxels>
  CUDAFLOW_HOST_DEVICE Jet<Voxels::Width>
  ValueAndGradient(const Voxels& voxels, Association association, const Site& site) const {
    return Blend<true>(voxels, association, site);
  }

  /// The forward-mode derivative of a sample, given those of the field's values and the position.
  template <class Voxels>
  CUDAFLOW_HOST_DEVICE static Vec<double, Voxels::Width>
  Tangent(const Jet<Voxels::Width>& sample, const Voxels& ofField, const Vec3d& ofPosition) {
    Jet<Voxels::Width> field{{}, {}, sample.Stencil};
    Accumulate<false>(ofField, field);
    return field.Value + ofPosition[0] * sample.Gradient[0] + ofPosition[1] * sample.Gradient[1] +
           ofPosition[2] * sample.Gradient[2];
  }

  RegularMesh<double> Space;
  Blanking Hidden;
  Interpolation Method;

private:
  template <bool WithGradient, class Voxels>
  CUDAFLOW_HOST_DEVICE Jet<Voxels::Width> Blend(const Voxels& voxels, Association association,
                                                const Site& site) const {
    Jet<Voxels::Width> jet{};
    CUDAFLOW_NO_UNROLL
    for (Interpolation method = Method;; method = Interpolation::Linear) {
      jet.Stencil = StencilAt(site, association, method);
      if (WithGradient || method != Interpolation::TextureUnit) {
        Accumulate<WithGradient>(voxels, jet);
      }
      if (method == Interpolation::TextureUnit) {
        jet.Value = texture_unit::Blend(voxels, jet.Stencil);
      }
      if (method == Interpolation::Linear && association == Association::Points &&
          !IsFinite(jet.Value)) {
        const Vec3d weight = MakeVec<3>([&](int a) { return jet.Stencil[a].Weight[2]; });
        jet.Value = BlendOnFace(voxels, Space.Uniform, site.Place.Lo, site.Place.Hi, weight);
      }
      if (method != Interpolation::Cubic || (IsFinite(jet.Value) && !TouchesHidden(jet.Stencil))) {
        break;
      }
    }
    if (WithGradient && Space.Oriented) {
      const auto local = jet.Gradient;
      jet.Gradient = MakeVec<3>([&](int w) {
        return Space.ToLocal[0][w] * local[0] + Space.ToLocal[1][w] * local[1] +
               Space.ToLocal[2][w] * local[2];
      });
    }
    return jet;
  }

  CUDAFLOW_HOST_DEVICE Vec3<Taps> StencilAt(const Site& site, Association association,
                                            Interpolation method) const {
    Vec3<Taps> stencil;
    CUDAFLOW_NO_UNROLL
    for (int a = 0; a < 3; ++a) {
      stencil[a] = association == Association::Cells
                       ? Taps{{Space.CellIndex(site.Place.Lo)[a]}, {1}, {}, 0, 0}
                       : CellSide(Space, site.Place, a, site.Local[a]).TapsFor(method);
    }
    return stencil;
  }

  /// Sets the jet's value and its derivatives along the grid's axes, from one fetch of each node.
  template <bool WithGradient, class Voxels>
  CUDAFLOW_HOST_DEVICE static void Accumulate(const Voxels& voxels, Jet<Voxels::Width>& jet) {
    using Sum = Vec<double, Voxels::Width>;
    const Taps& x = jet.Stencil[0];
    const Taps& y = jet.Stencil[1];
    const Taps& z = jet.Stencil[2];
    jet.Value = {};
    jet.Gradient = {};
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
        jet.Value = jet.Value + y.Weight[j] * z.Weight[k] * row;
        if constexpr (WithGradient) {
          jet.Gradient = jet.Gradient + Vec3<Sum>{y.Weight[j] * z.Weight[k] * rowSlope,
                                                  y.Slope[j] * z.Weight[k] * row,
                                                  y.Weight[j] * z.Slope[k] * row};
        }
      }
    }
  }

  CUDAFLOW_HOST_DEVICE bool TouchesHidden(const Vec3<Taps>& stencil) const {
    bool touches = false;
    CUDAFLOW_NO_UNROLL
    for (int slot = 0; slot < 64 && !Hidden.IsEmpty(); ++slot) {
      // An unused slot repeats its neighbour, and the nodes of slots 0 to 2 start the cells.
      const Vec3i slots{slot % 4, slot / 4 % 4, slot / 16};
      const auto node = [&](int last) {
        return MakeVec<3>([&](int a) {
          return stencil[a].Node[Clamp(slots[a], stencil[a].First,
                                       Max(stencil[a].First, stencil[a].Last - last))];
        });
      };
      touches = touches || Hidden.FlagsPoint(Offset(Hidden.Size, node(0))) ||
                Hidden.FlagsCell(Offset(Space.CellArraySize, Space.CellIndex(node(1))));
    }
    return touches;
  }
};

} // namespace cudaflow
