// Picks the variant of the tracing kernel. It has a file of its own because it is slow to compile.
#include "Tracing/Advance.h"

namespace cudaflow {
namespace {

/// Single precision is for float fields: a double field is never narrowed.
template <class Voxels>
constexpr bool HoldsFloats =
    std::is_same_v<decltype(std::declval<Voxels>().At(Vec3i{})), Vec3<float>>;

} // namespace

void Advance(Context& context, const TraceJob& job, const ResidentFlow& flow, Particle* particles,
             const int* active, int count, const TrailPageView& trail) {
  const TraceOptions& options = job.Options;
  const Grid& grid = job.Space.Geometry;
  const StepRules rules(options, grid);
  const PointRounding rounding{grid.Origin, !options.NeedsDoublePoints(grid)};
  const double tolerance = rules.HasFaces ? Infinity : flow.Tolerance;

  flow.Velocity.WithVectors(context, [&](const auto& run, auto voxels) {
    using Voxels = decltype(voxels);
    const auto launch = [&](auto real, auto scheme) {
      using Velocity = SteadyVelocity<Voxels, decltype(real)>;
      const Velocity velocity{flow.Space.MakeLocator<decltype(real)>(tolerance),
                              flow.Space.Hidden(), voxels, flow.Velocity.At()};
      run(count, AdvanceParticles<Velocity, decltype(scheme)>{velocity, scheme, rules, rounding,
                                                              particles, active, trail});
    };
    const auto launchIn = [&](auto real) {
      if (options.Method == Integrator::RungeKutta45) {
        launch(real, CashKarpScheme{});
      } else {
        launch(real, FixedStepScheme{options.Method == Integrator::RungeKutta4});
      }
    };
    if constexpr (HoldsFloats<Voxels>) {
      if (options.Arithmetic == Precision::Single) {
        launchIn(float{});
        return;
      }
    }
    launchIn(double{});
  });
}

} // namespace cudaflow
