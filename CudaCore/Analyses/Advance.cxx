#include "Analyses/Advance.h"

#include "Field/MeshEvaluator.h"
#include "Field/UniformEvaluator.h"

namespace cudaflow {
namespace {

/// Single precision is for float fields: a double field is never narrowed.
template <class Voxels>
constexpr bool HoldsFloats =
    std::is_same_v<decltype(std::declval<Voxels>().At(Vec3i{})), Vec3<float>>;

} // namespace

void AdvanceTrilinear(const AdvanceLaunch& launch) {
  const ResidentData& flow = launch.Flow;
  flow.Fields[0].WithVectors(launch.Owner, [&](const auto& run, auto voxels) {
    using Voxels = decltype(voxels);
    constexpr int lanes = std::decay_t<decltype(run)>::InterleavedItems;
    const auto launchIn = [&](auto real) {
      using Real = decltype(real);
      const RegularMesh<Real> space = launch.View<Real>();
      if constexpr (!std::is_same_v<Voxels, LinearVoxels<AnyValues, 3>>) {
        if (space.IsUniform && flow.Fields[0].At() == Association::Points) {
          const auto diagonal = static_cast<Real>(launch.Job.Space.Geometry.CellDiagonal());
          launch.Run<lanes>(run, EvenVelocity<Voxels, Real>{space.Uniform, space.ToleranceSquared,
                                                            diagonal, space.HasFlatAxis, voxels});
          return;
        }
      }
      launch.Run<lanes>(run, SteadyVelocity<Voxels, Real>{space, flow.Space.Hidden(), voxels,
                                                          flow.Fields[0].At()});
    };
    if constexpr (HoldsFloats<Voxels>) {
      if (launch.Job.Options.Arithmetic == Precision::Single) {
        launchIn(float{});
        return;
      }
    }
    launchIn(double{});
  });
}

} // namespace cudaflow
