#include "Support.h"
#include "Transport/Advection.h"
#include "Transport/Smoke.h"

#include <numeric>

namespace cudaflow {
namespace {

class Transport : public OnEachDevice {
protected:
  Transport() { Options.Release.Shape = SourceShape::None; }

  /// A ring of length 2 pi.
  static Grid Ring(int cells) {
    return BoxGrid({cells, 1, 1}, {2 * Pi / cells, 1, 1}, Boundary::Periodic);
  }

  template <class Function>
  static std::vector<double> AlongX(const Grid& grid, const Function& function) {
    std::vector<double> values(Volume(grid.Size()));
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = function(PointOf(grid, static_cast<Index>(i))[0]);
    }
    return values;
  }

  /// Carries values for unit time. The speed along x is linear in time between the two.
  std::vector<double> Carry(const Grid& grid, const std::vector<double>& values, double first,
                            double last) {
    const std::array speeds{Tabulate<double>(grid,
                                             [&](const Vec3d&) {
                                               return Vec3d{first, 0, 0};
                                             }),
                            Tabulate<double>(grid, [&](const Vec3d&) {
                              return Vec3d{last, 0, 0};
                            })};
    const auto sliceAt = [&](int index) {
      return FlowSlice{Whole(grid, {{ArrayView::Of(speeds[index], 3)}})};
    };
    Advection run(Device(), {{sliceAt(0).Data.Pieces[0], {}}, 0, {ArrayView::Of(values)}, Options});
    run.GoTo(Device(), {first == last ? std::vector<double>() : std::vector<double>{0, 1}, sliceAt},
             1);
    return ValuesOf(run.Store(Device())[0]);
  }

  /// The RMS error of a sine wave that should have moved by `shift`.
  double ErrorOfWave(int cells, double first, double last, double shift) {
    const Grid grid = Ring(cells);
    Options.TimeStep = 2.0 / cells;
    const std::vector<double> found =
        Carry(grid, AlongX(grid, [](double x) { return std::sin(x); }), first, last);
    const std::vector<double> exact = AlongX(grid, [&](double x) { return std::sin(x - shift); });
    return std::sqrt(std::inner_product(found.begin(), found.end(), exact.begin(), 0.0,
                                        std::plus<>(),
                                        [](double a, double b) { return Square(a - b); }) /
                     cells);
  }

  TransportOptions Options;
};
TEST_ON_EACH_DEVICE(Transport);

TEST_P(Transport, WholeCellsAreCarriedExactly) {
  const Grid grid = BoxGrid({20, 1, 1}, {1, 1, 1}, Boundary::Periodic);
  std::vector<double> noise = UniformRandom(20, 0, 1);
  const std::vector<double> found = Carry(grid, noise, -3, -3);
  std::rotate(noise.begin(), noise.begin() + 3, noise.end());
  EXPECT_LT(LargestDifference(found, noise), 1e-14);
}

TEST_P(Transport, EachSchemeHasItsOrderInSteadyAndUnsteadyFlow) {
  for (const double last : {1, 3}) {
    const auto order = [&](AdvectionScheme scheme) {
      Options.Scheme = scheme;
      return std::log2(ErrorOfWave(200, 1, last, (1 + last) / 2) /
                       ErrorOfWave(400, 1, last, (1 + last) / 2));
    };
    EXPECT_NEAR(order(AdvectionScheme::SemiLagrangian), 1, 0.05);
    EXPECT_GT(order(AdvectionScheme::MacCormack), 1.6); // the limiter is first order at the crests
  }
}

TEST_P(Transport, ThereAreNoNewExtrema) {
  const Grid grid = Ring(50);
  const std::vector<double> found =
      Carry(grid, AlongX(grid, [](double x) { return x < 2 ? 3 : 5; }), 1.3, 1.3);
  EXPECT_THAT(found, testing::Each(testing::AllOf(testing::Ge(3), testing::Le(5))));
  EXPECT_EQ(found[19], 3); // at x = 2.4, which the low values have reached
}

TEST_P(Transport, AWaveAtRestFadesByDiffusionAndDecay) {
  const Grid grid = Ring(128);
  Options.Diffusivity = 0.3;
  Options.Decay = 0.5;
  const auto wave = [&](double height) {
    return AlongX(grid, [=](double x) { return height * std::sin(x); });
  };
  // Second differences err by the square of the spacing over 12, which is 2e-4.
  EXPECT_LT(LargestDifference(Carry(grid, wave(1), 0, 0), wave(std::exp(-0.8))), 2e-4);
}

TEST_P(Transport, SmokeRisesWithoutDivergenceOrRestsWithoutBuoyancy) {
  const Grid grid = BoxGrid({17, 1, 33}, {1.0 / 16, 1, 1.0 / 16}, Boundary::Wall);
  const auto riseWith = [&](double buoyancy) {
    Smoke run(Device(), {{{{grid}, {}}, {false}}, {}, buoyancy});
    const auto height = [&] {
      const std::vector<double> density =
          ValuesOf(run.Store(Device(), ScalarType::Float64).Density);
      double moment = 0;
      for (std::size_t i = 0; i < density.size(); ++i) {
        moment += density[i] * PointOf(grid, static_cast<Index>(i))[2];
      }
      return moment / std::accumulate(density.begin(), density.end(), 0.0);
    };
    const double start = height();
    run.GoTo(Device(), 1);
    for (const SmokeStep& step : run.History()) {
      EXPECT_LE(step.After.Rms, 1e-5 * step.Before.Rms);
    }
    return height() - start;
  };
  EXPECT_EQ(riseWith(0), 0);
  // No faster than a free fall, by 1/2, and it has the fluid round it to push aside.
  EXPECT_THAT(riseWith(1), testing::AllOf(testing::Gt(0.03), testing::Lt(0.5)));
}

} // namespace

} // namespace cudaflow
