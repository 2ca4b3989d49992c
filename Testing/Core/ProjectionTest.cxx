#include "Solver/Project.h"
#include "Support.h"

namespace cudaflow {
namespace {

constexpr std::array Boundaries{Boundary::Open, Boundary::Wall, Boundary::Periodic,
                                Boundary::PeriodicWithRepeatedEnd};

ProjectionJob JobFor(const Grid& grid, const std::vector<double>& velocity,
                     double tolerance = 1e-12) {
  ProjectionJob job{Whole(grid, {{ArrayView::Of(velocity, 3)}})};
  job.Limits.Tolerance = tolerance;
  job.OutputType = ScalarType::Float64;
  return job;
}

ProjectionJob JobWithSolids(const Grid& grid, const std::vector<double>& velocity,
                            const std::vector<double>& mask) {
  ProjectionJob job = JobFor(grid, velocity);
  job.Data = Whole(grid, {{ArrayView::Of(velocity, 3)}, {ArrayView::Of(mask)}});
  job.Options = {true, true, {}, OutsideMask::Solid};
  return job;
}

std::vector<double> NoiseOn(const Grid& grid, unsigned seed = 1) {
  return UniformRandom(3 * Volume(grid.Size()), -1, 1, seed);
}

/// On the unit cube. It has no flow through any face, and is periodic.
Vec3d Solenoidal(const Vec3d& p) {
  const Vec3d s = MakeVec<3>([&](int a) { return std::sin(2 * Pi * p[a]); });
  const Vec3d c = MakeVec<3>([&](int a) { return std::cos(2 * Pi * p[a]); });
  return {2 * s[0] * std::cos(4 * Pi * p[1]) * c[2], -c[0] * std::sin(4 * Pi * p[1]) * c[2], 0};
}

/// Plus the gradient of a potential that vanishes on every face, together with its slope.
Vec3d Compressible(const Vec3d& p) {
  const Vec3d bump = MakeVec<3>([&](int a) { return Square(std::sin(Pi * p[a])); });
  return Solenoidal(p) + MakeVec<3>([&](int a) {
           return std::sin(2 * Pi * p[a]) * bump[(a + 1) % 3] * bump[(a + 2) % 3];
         });
}

Grid UnitCube(int cells, Boundary ends) {
  const int points = ends == Boundary::Periodic ? cells : cells + 1;
  return BoxGrid({points, points, points}, {1.0 / cells, 1.0 / cells, 1.0 / cells}, ends);
}

using Projection = OnEachDevice;
TEST_ON_EACH_DEVICE(Projection);

TEST_P(Projection, IsAnOrthogonalProjectionWithExactZerosAtSolidsAndWalls) {
  const Grid grid = BoxGrid({11, 8, 7}, {0.7, -1, 2.5}, Boundary::Wall);
  const std::vector<double> v = NoiseOn(grid);
  const std::vector<double> mask = UniformRandom(Volume(grid.Size()), 0.4, 1.4, 2);
  const auto project = [&](const std::vector<double>& field) {
    return ValuesOf(Project(Device(), JobWithSolids(grid, field, mask)).Velocity);
  };
  const std::vector<double> u = project(v);
  EXPECT_GT(LargestDifference(u, v), 0.5);
  EXPECT_LT(LargestDifference(project(u), u), 1e-9);

  double inner = 0;
  for (Index i = 0; i < Volume(grid.Size()); ++i) {
    const Vec3i node = NodeAt(grid.Size(), i);
    const Vec3d weights =
        MakeVec<3>([&](int a) { return node[a] % (grid.Size()[a] - 1) == 0 ? 0.5 : 1; });
    for (int a = 0; a < 3; ++a) {
      inner += weights[0] * weights[1] * weights[2] * u[3 * i + a] * (v[3 * i + a] - u[3 * i + a]);
      if (mask[i] <= 0.5 || weights[a] < 1) {
        EXPECT_EQ(u[3 * i + a], 0);
      }
    }
  }
  EXPECT_NEAR(inner, 0, 1e-9);
}

TEST_P(Projection, FieldsWithNothingToRemoveTakeNoIteration) {
  const Grid grid = BoxGrid({6, 5, 4});
  for (const double value : {0.0, NaN, 0.1}) {
    const std::vector<double> v(3 * Volume(grid.Size()), value);
    const Projected result = Project(Device(), JobFor(grid, v));
    EXPECT_EQ(result.Iterations, 0);
    EXPECT_EQ(LargestDifference(ValuesOf(result.Velocity), v), 0);
  }
  const std::vector<double> noise = NoiseOn(grid);
  const std::vector<double> nowhere(Volume(grid.Size()), 0);
  const Projected solid = Project(Device(), JobWithSolids(grid, noise, nowhere));
  EXPECT_EQ(solid.Iterations, 0);
  EXPECT_THAT(ValuesOf(solid.Velocity), testing::Each(0));
}

TEST_P(Projection, TheScaleOfTheDataDoesNotMatter) {
  const Grid grid = BoxGrid({9, 10, 7});
  const std::vector<double> v = NoiseOn(grid);
  const std::vector<double> u = ValuesOf(Project(Device(), JobFor(grid, v)).Velocity);
  const auto scaled = [](std::vector<double> values, double factor) {
    for (double& value : values) {
      value *= factor;
    }
    return values;
  };
  for (const double factor : {1e-25, 1e200}) {
    const Projected result = Project(Device(), JobFor(grid, scaled(v, factor)));
    EXPECT_LT(LargestDifference(scaled(ValuesOf(result.Velocity), 1 / factor), u), 1e-9);
  }
  const Projected tiny = Project(Device(), JobFor(BoxGrid(grid.Size(), {1e-9, 1e-9, 1e-9}), v));
  EXPECT_LT(LargestDifference(ValuesOf(tiny.Velocity), u), 1e-9);
}

TEST_P(Projection, IsSecondOrder) {
  for (const Boundary ends : Boundaries) {
    const auto rmsError = [&](int cells) {
      const Grid grid = UnitCube(cells, ends);
      const Projected result =
          Project(Device(), JobFor(grid, Tabulate<double>(grid, Compressible), 1e-8));
      double squares = 0;
      for (Index i = 0; i < result.Velocity.Tuples; ++i) {
        squares += Square(Norm(VectorAt(result.Velocity, i) - Solenoidal(PointOf(grid, i))));
      }
      return std::sqrt(squares / static_cast<double>(result.Velocity.Tuples));
    };
    EXPECT_GE(std::log2(rmsError(20) / rmsError(40)), 1.9) << "boundary " << static_cast<int>(ends);
  }
}

TEST_P(Projection, TakesAtMostTwelveIterationsWithoutAMask) {
  const std::vector<std::pair<Vec3i, Vec3d>> shapes{
      {{17, 17, 17}, {1, 1, 1}},   {{33, 33, 33}, {1, 1, 1}},  {{64, 64, 64}, {1, 1, 1}},
      {{76, 49, 45}, {1, 1, 1}},   {{61, 47, 31}, {1, 1, 1}},  {{37, 31, 29}, {1, 1, 10}},
      {{37, 31, 29}, {1, 10, 10}}, {{127, 127, 1}, {1, 1, 1}}, {{509, 509, 1}, {1, 1, 1}},
      {{127, 127, 1}, {1, 10, 1}}};
  for (const auto& [size, spacing] : shapes) {
    const Grid unit = BoxGrid(size, MakeVec<3>([&, n = size](int a) { return 1.0 / n[a]; }));
    std::vector<double> v = Tabulate<double>(unit, Compressible);
    const std::vector<double> noise = NoiseOn(unit);
    std::transform(v.begin(), v.end(), noise.begin(), v.begin(),
                   [](double a, double b) { return a + 0.17 * b; });
    for (const Boundary ends : {Boundary::Open, Boundary::Wall, Boundary::Periodic}) {
      const Projected result = Project(Device(), JobFor(BoxGrid(size, spacing, ends), v, 1e-6));
      EXPECT_LE(result.Iterations, 12) << size[0] << " wide, boundary " << static_cast<int>(ends);
      EXPECT_LT(result.After.Rms, 1e-5 * result.Before.Rms);
    }
  }
}

TEST_P(Projection, SaysWhenItHasNotConverged) {
  const Grid grid = BoxGrid({9, 10, 7});
  const std::vector<double> v = NoiseOn(grid);
  ProjectionJob job = JobFor(grid, v);
  job.Limits.MaximumIterations = 2;
  const Projected result = Project(Device(), job);
  EXPECT_FALSE(result.Converged);
  EXPECT_EQ(result.Iterations, 2);
}

using ProjectionOnGpu = OnGpu;

TEST_F(ProjectionOnGpu, AgreesWithTheCpu) {
  Context cpu;
  for (const Boundary ends : Boundaries) {
    const Grid grid = BoxGrid({45, 19, 22}, {1, 2, 0.5}, ends);
    std::vector<double> v = NoiseOn(grid);
    v[3000] = NaN;
    EXPECT_LT(LargestDifference(ValuesOf(Project(Device(), JobFor(grid, v)).Velocity),
                                ValuesOf(Project(cpu, JobFor(grid, v)).Velocity)),
              1e-9);
  }
}

} // namespace
} // namespace cudaflow
