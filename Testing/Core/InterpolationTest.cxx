#include "Sampling/Resample.h"
#include "Support.h"

namespace cudaflow {
namespace {

using Interpolating = OnEachDevice;
TEST_ON_EACH_DEVICE(Interpolating);
using TextureUnit = OnGpu;

template <class T>
ResampleJob JobFor(const Grid& grid, const std::vector<T>& vectors, Interpolation method,
                   const std::vector<double>& points) {
  return {{Whole(grid, {{ArrayView::Of(vectors, 3)}})}, {{method}}, ArrayView::Of(points, 3)};
}

Grid UnevenGrid() {
  Grid grid;
  grid.Axes = {Axis::FromCoordinates({0, 0.1, 0.45, 0.5, 1}), Axis::FromCoordinates({1, 0.3, 0}),
               Axis::Uniform(4, 1.0 / 3)};
  return grid;
}

Vec3d Quadratic(const Vec3d& p) {
  return {p[0] * p[0] * p[1] * p[1] * p[2], 1 - p[2] * p[2], p[0] * p[1]};
}

TEST_P(Interpolating, CubicIsExactForQuadraticsWithTheirGradientsUpToTheEnds) {
  const std::vector<double> values = Tabulate<double>(UnevenGrid(), Quadratic);
  const std::vector<double> points = UniformRandom(900, 0, 1);
  ResampleJob job = JobFor(UnevenGrid(), values, Interpolation::Cubic, points);
  job.Requests[0].WithGradient = true;
  const Resampled result = Resample(Device(), job);
  for (Index i = 0; i < 300; ++i) {
    const auto [x, y, z] = VectorAt(ArrayView::Of(points, 3), i).Values;
    ASSERT_LT(Norm(VectorAt(result.Arrays[0], i) - Quadratic({x, y, z})), 1e-14);
    const Mat3d gradient{
        {{2 * x * y * y * z, 2 * x * x * y * z, x * x * y * y}, {0, 0, -2 * z}, {y, x, 0}}};
    for (int row = 0; row < 3; ++row) {
      ASSERT_LT(Norm(VectorAt(result.Arrays[1], 3 * i + row) - gradient[row]), 1e-13);
    }
  }
}

TEST_P(Interpolating, EachMethodHasItsOrderAcrossAPeriodicSeam) {
  const auto wave = [](const Vec3d& p) { return Vec3d{std::sin(p[0] + 1), std::cos(p[0]), 0}; };
  const std::vector<double> points = UniformRandom(6000, -20, 20);
  const auto error = [&](Interpolation method, int cells, Boundary ends) {
    const int extra = ends == Boundary::Periodic ? 0 : 1;
    const Grid line = BoxGrid({cells + extra, 1, 1}, {2 * Pi / cells, 1, 1}, ends);
    const Resampled result =
        Resample(Device(), JobFor(line, Tabulate<double>(line, wave), method, points));
    double largest = 0;
    for (Index i = 0; i < 2000; ++i) {
      largest = Max(largest, Norm(VectorAt(result.Arrays[0], i) - wave({points[3 * i], 0, 0})));
    }
    return largest;
  };
  for (const Boundary ends : {Boundary::Periodic, Boundary::PeriodicWithRepeatedEnd}) {
    for (const auto& [method, order] : {std::pair{Interpolation::Nearest, 1},
                                        {Interpolation::Linear, 2},
                                        {Interpolation::Cubic, 3}}) {
      EXPECT_NEAR(std::log2(error(method, 40, ends) / error(method, 80, ends)), order, 0.1);
    }
  }
}

/// The two have the same weights, and the card sums in float. The values are at most 1.
constexpr double TwinBound = 2e-7;

TEST_F(TextureUnit, ItsTwinOnTheCpuIsWithinTheStatedBound) {
  Context cpu;
  for (const Vec3i size : {Vec3i{16000, 1, 1}, Vec3i{30, 1, 20}, Vec3i{13, 17, 9}}) {
    const Grid grid = BoxGrid(size, {1, 1, 1}, Boundary::Periodic);
    const std::vector<double> wide = UniformRandom(3 * Volume(size), 0, 1);
    const std::vector<float> values(wide.begin(), wide.end());
    const std::vector<double> points = UniformRandom(3'000'000, 0, 16000);
    const ResampleJob job = JobFor(grid, values, Interpolation::TextureUnit, points);
    const double difference = LargestDifference(ValuesOf(Resample(Device(), job).Arrays[0]),
                                                ValuesOf(Resample(cpu, job).Arrays[0]));
    RecordProperty(Concat("difference_in_", grid.Dimension(), "d"), Concat(difference));
    EXPECT_LE(difference, TwinBound);
  }
}

} // namespace
} // namespace cudaflow
