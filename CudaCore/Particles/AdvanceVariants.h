#pragma once

#include "Field/MeshEvaluator.h"
#include "Field/UniformEvaluator.h"
#include "Particles/AdvanceParticles.h"
#include "Particles/Observer.h"
#include "Particles/StepperLaunch.h"
#include "Particles/StreamlineStepper.h"

namespace cudaflow {

// The evaluators that AdvanceParticles has for regular grids. Each kind of observer takes this into
// one .cxx file and one .cu file, which are compiled with no fused multiply-add.

/// Calls `visit(executor, evaluatorOf, lanes)`, where `evaluatorOf(0)` and `(1)` are of the slices.
template <class Visitor>
void WithEvaluator(const AdvanceLaunch& launch, const Visitor& visit) {
  const auto meshOf = [&](int slice, auto real) {
    return launch.Slices[slice]->Space.template View<decltype(real)>(launch.GridTolerance());
  };
  const Association at = launch.Slices[0]->Fields[0].At();
  const Interpolator first{meshOf(0, 0.0), at, launch.Field.Method};
  const bool isUniform = first.Space.IsUniform && at == Association::Points &&
                         launch.Slices[1]->Space.Hidden().IsEmpty();

  launch.Slices[0]->Fields[0].WithVectors(launch.Runner, [&](const auto& run, auto earlier) {
    using Voxels = decltype(earlier);
    // The slices have one size and type, and so one kind of storage.
    std::array voxels{earlier, earlier};
    launch.Slices[1]->Fields[0].WithVectors(launch.Runner, [&](const auto& /*run*/, auto later) {
      if constexpr (std::is_same_v<Voxels, decltype(later)>) {
        voxels[1] = later;
      }
    });
    const auto multilinearIn = [&](auto real) {
      using Real = decltype(real);
      const std::integral_constant<int, std::decay_t<decltype(run)>::InterleavedItems> lanes;
      const auto general = [&](int i) {
        return MeshEvaluator<Voxels, Real, true>{{meshOf(i, real), at}, voxels[i]};
      };
      if constexpr (!std::is_same_v<Voxels, LinearVoxels<AnyValues, 3>>) {
        const auto uniform = [&](int i) {
          const RegularMesh<Real> mesh = meshOf(i, real);
          const auto diagonal = static_cast<Real>(launch.Slices[i]->Space.Shape().CellDiagonal());
          return UniformEvaluator<Voxels, Real>{mesh.Uniform, mesh.ToleranceSquared, diagonal,
                                                mesh.HasFlatAxis, voxels[i]};
        };
        if (isUniform) {
          return visit(run, uniform, lanes);
        }
      }
      return visit(run, general, lanes);
    };
    if (!first.IsMultilinear()) {
      const auto interpolated = [&](int i) {
        return MeshEvaluator<Voxels, double, false>{{meshOf(i, 0.0), at, first.Method}, voxels[i]};
      };
      return visit(run, interpolated, std::integral_constant<int, 1>());
    }
    // Single precision is for float fields: a double field is never narrowed. Nor are lengths
    // whose squares a float cannot hold.
    if constexpr (std::is_same_v<decltype(earlier.At(Vec3i{})), Vec3<float>>) {
      const Grid& grid = launch.Slices[0]->Space.Shape();
      if (launch.Field.Arithmetic == Precision::Single && grid.SmallestCellSide() > 1e-15 &&
          grid.CellDiagonal() < 1e15) {
        return multilinearIn(0.0F);
      }
    }
    return multilinearIn(0.0);
  });
}

template <class Evaluator>
constexpr bool IsUniformEvaluator = false;
template <class Voxels, class Real>
constexpr bool IsUniformEvaluator<UniformEvaluator<Voxels, Real>> = true;

} // namespace cudaflow
