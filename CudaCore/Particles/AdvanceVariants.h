#pragma once

#include "Field/MeshEvaluator.h"
#include "Field/UniformEvaluator.h"
#include "Particles/AdvanceParticles.h"
#include "Particles/Observer.h"
#include "Particles/StepperLaunch.h"
#include "Particles/StreamlineStepper.h"

namespace cudaflow {

// The variants of AdvanceParticles for regular grids. Each kind of observer takes this into one
// .cxx file and one .cu file, which are compiled with no fused multiply-add.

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
    // Single precision is for float fields: a double field is never narrowed.
    if constexpr (std::is_same_v<decltype(earlier.At(Vec3i{})), Vec3<float>>) {
      if (launch.Field.Arithmetic == Precision::Single) {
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

template <class KernelObserver>
void AdvanceLaunch::RunOnGrid(const KernelObserver& observer) const {
  const auto* options = std::get_if<TraceOptions>(&Field.Rules);
  WithEvaluator(*this, [&](const auto& run, const auto& evaluatorOf, auto lanes) {
    using Evaluator = decltype(evaluatorOf(0));
    const StepperLaunch<std::decay_t<decltype(run)>, KernelObserver, decltype(lanes)::value> launch{
        *this, run, observer};
    if (options != nullptr) {
      return launch.Streamlines(evaluatorOf(0));
    }
    const TimeBlend& blend = std::get<TimeSteps>(Field.Rules).Blend;
    if constexpr (IsUniformEvaluator<Evaluator>) {
      if (blend.IsSteady()) {
        return launch.InTime(SteadyEvaluator<Evaluator>{evaluatorOf(0)});
      }
    }
    launch.InTime(TemporalEvaluator<Evaluator>{evaluatorOf(0), evaluatorOf(1), blend});
  });
}

#define CUDAFLOW_INSTANTIATE_STEPPERS(Observer, ...)                                               \
  template struct GpuKernel<                                                                       \
      AdvanceParticles<StreamlineStepper<__VA_ARGS__, FixedStepScheme>, Observer>>;                \
  template struct GpuKernel<                                                                       \
      AdvanceParticles<StreamlineStepper<__VA_ARGS__, CashKarpScheme>, Observer>>;                 \
  template struct GpuKernel<AdvanceParticles<TimeStepper<TemporalEvaluator<__VA_ARGS__>>, Observer>>

#define CUDAFLOW_INSTANTIATE_UNIFORM(Observer, ...)                                                \
  CUDAFLOW_INSTANTIATE_STEPPERS(Observer, UniformEvaluator<__VA_ARGS__>);                          \
  template struct GpuKernel<                                                                       \
      AdvanceParticles<TimeStepper<SteadyEvaluator<UniformEvaluator<__VA_ARGS__>>>, Observer>>

#define CUDAFLOW_INSTANTIATE_ADVANCE(Observer)                                                     \
  CUDAFLOW_INSTANTIATE_UNIFORM(Observer, TextureVoxels<float, 3>, float);                          \
  CUDAFLOW_INSTANTIATE_UNIFORM(Observer, TextureVoxels<float, 3>, double);                         \
  CUDAFLOW_INSTANTIATE_UNIFORM(Observer, TextureVoxels<double, 3>, double);                        \
  CUDAFLOW_INSTANTIATE_STEPPERS(Observer, MeshEvaluator<TextureVoxels<float, 3>, float, true>);    \
  CUDAFLOW_INSTANTIATE_STEPPERS(Observer, MeshEvaluator<TextureVoxels<float, 3>, double, true>);   \
  CUDAFLOW_INSTANTIATE_STEPPERS(Observer, MeshEvaluator<TextureVoxels<double, 3>, double, true>);  \
  CUDAFLOW_INSTANTIATE_STEPPERS(Observer,                                                          \
                                MeshEvaluator<LinearVoxels<AnyValues, 3>, double, true>);          \
  CUDAFLOW_INSTANTIATE_STEPPERS(Observer, MeshEvaluator<TextureVoxels<float, 3>, double, false>);  \
  CUDAFLOW_INSTANTIATE_STEPPERS(Observer, MeshEvaluator<TextureVoxels<double, 3>, double, false>); \
  CUDAFLOW_INSTANTIATE_STEPPERS(Observer, MeshEvaluator<LinearVoxels<AnyValues, 3>, double, false>)

} // namespace cudaflow
