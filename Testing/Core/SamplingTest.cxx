#include "Sampling/Resample.h"
#include "Support.h"

namespace cudaflow {
namespace {

using Sampling = OnEachDevice;
TEST_ON_EACH_DEVICE(Sampling);

/// Trilinear itself, so interpolation reproduces it on an unrotated grid.
Vec3d Multilinear(const Vec3d& p) {
  return {1 + p[0] * p[1] * p[2], p[0] - 2 * p[1] * p[2], 3 * p[2] + p[0] * p[1]};
}

template <class T, class VectorField>
double LargestError(Context& context, const Grid& grid, const VectorField& field,
                    const std::vector<double>& points) {
  const std::vector<T> values = Tabulate<T>(grid, field);
  const ArrayView probes = ArrayView::Of(points, 3);
  const Resampled result =
      Resample(context, {{Whole(grid, {{ArrayView::Of(values, 3)}})}, {{}}, probes});
  EXPECT_EQ(result.Valid.Ranges.Components[0].Low, 1);
  double error = 0;
  for (Index i = 0; i < probes.Tuples; ++i) {
    const double miss = Norm(VectorAt(result.Arrays[0], i) - field(VectorAt(probes, i)));
    error = std::isnan(miss) ? Infinity : Max(error, miss);
  }
  return error;
}

TEST_P(Sampling, IsExactForAMultilinearField) {
  Device().Budget.ChunkTuples = 100; // several slabs of texture, and several pieces of output
  Grid grid = BoxGrid({11, 6, 9}, {0.1, -0.2, 0.125});
  grid.Origin = {0, 1, 0};
  const std::vector<double> points = UniformRandom(Index{3} * 1001, 0, 1);
  // The texture unit's own 8-bit weights would miss by 1e-3, and a narrowed double by 1e-7.
  EXPECT_LT(LargestError<float>(Device(), grid, Multilinear, points), 5e-7);
  EXPECT_LT(LargestError<double>(Device(), grid, Multilinear, points), 1e-14);

  grid.Axes[0] = Axis::FromCoordinates({0, 0.1, 0.5, 0.6, 1});
  EXPECT_LT(LargestError<double>(Device(), grid, Multilinear, points), 1e-14);
}

TEST_P(Sampling, IsExactForALinearFieldOnARotatedGridFarFromTheOrigin) {
  Grid grid = BoxGrid({9, 9, 9}, {0.5, 0.5, 0.5});
  grid.Direction = TurnAboutZ(0.5);
  grid.Origin = {5e6, 5e6 - 2, 5e6};
  const auto offset = [](const Vec3d& p) { return p - Vec3d{5e6, 5e6, 5e6}; };
  // Doubles near 5e6 are 1e-9 apart.
  EXPECT_LT(LargestError<double>(Device(), grid, offset, UniformRandom(300, 5e6, 5e6 + 1)), 2e-9);
}

TEST_P(Sampling, AGridTooLongForATextureIsSampledAllTheSame) {
  const Grid grid = BoxGrid({40001, 2, 2}, {1.0 / 40000, 1, 1});
  EXPECT_LT(LargestError<float>(Device(), grid, Multilinear, UniformRandom(300, 0, 1)), 5e-7);
}

TEST_P(Sampling, IntegersRoundHalfAwayFromZeroAndFillSaturates) {
  const std::vector<std::int8_t> pairs{-1, 10, 0, 13};
  const std::vector<double> points{0.5, 0, 0, 0.1, 0, 0, 7, 0, 0};
  const Resampled result =
      Resample(Device(), {{Whole(BoxGrid({2, 1, 1}), {{ArrayView::Of(pairs, 2)}})},
                          {{Interpolation::Linear, 1000}},
                          ArrayView::Of(points, 3)});
  EXPECT_THAT(ValuesOf(result.Arrays[0]), testing::ElementsAre(-1, 12, -1, 10, 127, 127));
  EXPECT_THAT(ValuesOf(result.Valid), testing::ElementsAre(1, 1, 0));
}

TEST_P(Sampling, ALatticeOnTheGridsOwnPointsCopiesTheField) {
  Device().Budget.ChunkTuples = 77;
  const Grid grid = BoxGrid({7, 6, 5});
  const std::vector<double> doubles = UniformRandom(Volume(grid.Size()), -1, 1);
  const std::vector<float> floats(doubles.begin(), doubles.end());
  const Resampled result =
      Resample(Device(), {{Whole(grid, {{ArrayView::Of(floats)}, {ArrayView::Of(doubles)}})},
                          {{}, {}},
                          Lattice{grid.Size()}});
  EXPECT_EQ(ValuesOf(result.Arrays[0]), std::vector<double>(floats.begin(), floats.end()));
  EXPECT_LT(LargestDifference(ValuesOf(result.Arrays[1]), doubles), 1e-15);
}

TEST_P(Sampling, BlankedCellsAndCornersHaveNoData) {
  const std::vector<float> cellValues{10, 11, 12, 13};
  const std::vector<std::uint8_t> pointFlags{2, 1, 0, 0, 0};
  const std::vector<std::uint8_t> cellFlags{0, 0, 32, 0};
  const Mesh domain{
      BoxGrid({5, 1, 1}), {ArrayView::Of(pointFlags), 2}, {ArrayView::Of(cellFlags), 32}};
  const Resampled result = Resample(
      Device(),
      {{PartitionedGrid::Whole({domain, {{ArrayView::Of(cellValues), Association::Cells}}})},
       {{}},
       Lattice{{4, 1, 1}, {0.5, 0, 0}}});
  EXPECT_THAT(ValuesOf(result.Arrays[0]), testing::ElementsAre(0, 11, 0, 13));
}

TEST_P(Sampling, ImpossibleRequestsAreRefused) {
  const std::vector<float> values(8);
  ResampleJob job{{Whole(BoxGrid({2, 2, 2}), {{ArrayView::Of(values)}})},
                  {{}},
                  Lattice{{100000, 100000, 100000}}};
  EXPECT_THAT([&] { Resample(Device(), job); }, ThrowsErrorSaying("PiB"));
  job = {{Whole(BoxGrid({2, 2, 3}), {{ArrayView::Of(values)}})}, {{}}, Lattice{{2, 2, 2}}};
  EXPECT_THAT([&] { Resample(Device(), job); }, ThrowsErrorSaying("8 tuples"));
}

} // namespace
} // namespace cudaflow
