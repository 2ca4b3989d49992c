#pragma once

#include "Field/Interpolator.h"
#include "Sampling/Positions.h"

namespace cudaflow {

/// The forward-mode derivatives that go into a run of samples, and where theirs go.
template <int Width>
struct TangentFlow {
  LinearVoxels<AnyValues, Width> OfField;
  /// World vectors; null for none.
  AnyValues OfPositions;
  /// Null if no tangent is wanted.
  AnyOutput Output;
};

/// Does what SampleField does, by any method and in any frame, and can add derivatives.
template <class Voxels>
struct InterpolateField {
  static constexpr int Width = Voxels::Width;

  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Site site = Sampler.Find(Points[i], Points.In);
    if (Valid != nullptr) {
      Valid[i] = site.HasData ? 1 : 0;
    }
    const int components = Width == 3 ? 3 : Data.Components;
    for (int first = 0; first < components; first += Width) {
      const Index target = i * components + first;
      const auto fill = MakeVec<Width>([&](int) { return Fill; });
      if (Gradients.Data == nullptr && Tangents.Output.Data == nullptr) {
        Output.Store(target, site.HasData ? Sampler.Value(Data.From(first), Where, site) : fill);
        continue;
      }
      const Jet<Width> jet = site.HasData ? Sampler.ValueAndGradient(Data.From(first), Where, site)
                                          : Jet<Width>{fill, {fill, fill, fill}, {}};
      Output.Store(target, jet.Value);
      if (Gradients.Data != nullptr) { // in VTK's order: du/dx, du/dy, du/dz, dv/dx and so on
        Gradients.Store(3 * target,
                        MakeVec<3 * Width>([&](int n) { return jet.Gradient[n % 3][n / 3]; }));
      }
      if (Tangents.Output.Data != nullptr) {
        const Vec3d move = Tangents.OfPositions.Data != nullptr
                               ? Tangents.OfPositions.template Load<3>(3 * i)
                               : Vec3d{};
        Tangents.Output.Store(
            target,
            site.HasData ? Interpolator::Tangent(jet, Tangents.OfField.From(first), move) : fill);
      }
    }
  }

  Interpolator Sampler;
  Positions Points;
  Voxels Data;
  Association Where;
  double Fill;
  AnyOutput Output;
  /// Null if they are not wanted.
  AnyOutput Gradients;
  TangentFlow<Width> Tangents;
  std::int8_t* Valid;
};

struct MarkValidProbes {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Valid[i] = Sampler.Find(Points[i], Points.In).HasData ? 1 : 0;
  }

  Interpolator Sampler;
  Positions Points;
  std::int8_t* Valid;
};

} // namespace cudaflow
