// Picks the variant of the tracing kernel. It has a file of its own because it is slow to compile.
#include "Tracing/Advance.h"

#include "Tracing/EvenCursor.h"
#include "Tracing/VelocityCursor.h"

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
    const auto launchWith = [&](const auto& velocity, const auto& scheme) {
      constexpr int lanes = std::is_same_v<decltype(run), const CpuExecutor&> ? 4 : 1;
      using Body =
          AdvanceParticles<std::decay_t<decltype(velocity)>, std::decay_t<decltype(scheme)>, lanes>;
      run(DivideUp(count, lanes),
          Body{velocity, scheme, rules, rounding, particles, active, count, trail});
    };
    const auto launch = [&](const auto& velocity) {
      if (options.Method == Integrator::RungeKutta45) {
        launchWith(velocity, CashKarpScheme{});
      } else {
        launchWith(velocity, FixedStepScheme{options.Method == Integrator::RungeKutta4});
      }
    };
    const auto launchIn = [&](auto real) {
      using Real = decltype(real);
      const Locator<Real> space = flow.Space.MakeLocator<Real>(tolerance);
      const Blanking& hidden = flow.Space.Hidden();
      if constexpr (!std::is_same_v<Voxels, LinearVoxels<AnyValues, 3>>) {
        if (space.IsEven && hidden.IsEmpty() && flow.Velocity.At() == Centring::Points) {
          launch(EvenVelocity<Voxels, Real>{space.Even, space.ToleranceSquared,
                                            static_cast<Real>(grid.CellDiagonal()),
                                            space.HasFlatAxis, voxels});
          return;
        }
      }
      launch(SteadyVelocity<Voxels, Real>{space, hidden, voxels, flow.Velocity.At()});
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
