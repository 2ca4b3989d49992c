#include "Mesh/Mesh.h"
#include "Support.h"

namespace cudaflow {
namespace {

Location<double> LocateIn(const Grid& grid, const Vec3d& world, double tolerance = 0) {
  Context host;
  const ResidentMesh resident(host, {grid});
  const RegularMesh<double> locator = resident.View<double>(tolerance);
  return locator.Locate(locator.Local(world - grid.Origin));
}

TEST(RegularMesh, AnInnerFaceBelongsToTheLaterCellAndTheLastFaceToTheLastCell) {
  const Location<double> cell = LocateIn(BoxGrid({5, 5, 5}), {2, 4, 0.25});
  EXPECT_EQ(cell.Status, LocationStatus::Inside);
  EXPECT_EQ(cell.Lo, (Vec3i{2, 3, 0}));
  EXPECT_EQ(cell.Weight, (Vec3d{0, 1, 0.25}));
}

TEST(RegularMesh, TheToleranceIsADistanceAndNothingIsExtrapolated) {
  const Grid grid = BoxGrid({5, 5, 5});
  const Vec3d offCorner{-0.03, -0.04, 1}; // 0.05 away
  EXPECT_EQ(LocateIn(grid, offCorner, 0.049).Status, LocationStatus::Outside);
  EXPECT_EQ(LocateIn(grid, offCorner, 0.051).Status, LocationStatus::Inside);
  EXPECT_EQ(LocateIn(grid, offCorner, 0.051).Weight, (Vec3d{0, 0, 0}));
}

TEST(RegularMesh, PositionsThatAreNotFiniteAreOutsideWhateverTheBoundary) {
  for (const Boundary ends : {Boundary::Open, Boundary::Periodic, Boundary::Clamp}) {
    for (const double x : {NaN, Infinity, -Infinity}) {
      EXPECT_EQ(LocateIn(BoxGrid({5, 5, 5}, {1, 1, 1}, ends), {x, 1, 1}, Infinity).Status,
                LocationStatus::Outside);
    }
  }
}

TEST(RegularMesh, APeriodicAxisHasACellAcrossItsSeamUnlessItsEndRepeats) {
  const Location<double> seam =
      LocateIn(BoxGrid({8, 8, 8}, {1, 1, 1}, Boundary::Periodic), {-0.25, 17, 1});
  EXPECT_EQ(seam.Lo, (Vec3i{7, 1, 1}));
  EXPECT_EQ(seam.Hi, (Vec3i{0, 2, 2}));
  EXPECT_EQ(seam.Weight[0], 0.75);
  const Grid repeated = BoxGrid({9, 9, 9}, {1, 1, 1}, Boundary::PeriodicWithRepeatedEnd);
  EXPECT_EQ(LocateIn(repeated, {-0.25, 17, 1}).Hi, (Vec3i{8, 2, 2}));
}

TEST(RegularMesh, ABlockTellsItsOwnCellsFromTheRestOfTheGrid) {
  Grid grid = BoxGrid({10, 5, 5});
  grid.Axes[0].Held = {4, 5}; // the first and the last cell are only for the cubic
  EXPECT_EQ(LocateIn(grid, {5.5, 1, 1}).Lo, (Vec3i{1, 1, 1}));
  EXPECT_EQ(LocateIn(grid, {5.5, 1, 1}).Status, LocationStatus::Inside);
  EXPECT_EQ(LocateIn(grid, {4.5, 1, 1}).Status, LocationStatus::Elsewhere);
  EXPECT_EQ(LocateIn(grid, {7.5, 1, 1}).Status, LocationStatus::Elsewhere);
  EXPECT_EQ(LocateIn(grid, {9.5, 1, 1}).Status, LocationStatus::Outside);
}

TEST(RegularMesh, EveryKindOfAxisFindsTheCellThatHoldsThePoint) {
  const std::vector<std::pair<std::vector<double>, Axis::Kind>> lists{
      {{3, 2.5, 2, 1.5}, Axis::Kind::Uniform},
      {{1e-3, 1e-2, 0.1, 1, 10}, Axis::Kind::Logarithmic},
      {{-1, -2, -4, -8, -16}, Axis::Kind::Logarithmic},
      {{0, 0.125, 0.375, 0.625, 0.875, 1}, Axis::Kind::Rectilinear},
      {{5, 4.9, 1, -3, -3.5}, Axis::Kind::Rectilinear}};
  for (const auto& [list, kind] : lists) {
    Grid grid = BoxGrid({1, 1, 1});
    grid.Axes[0] = Axis::FromCoordinates(list);
    EXPECT_EQ(grid.Axes[0].Type, kind);
    for (int i = 0; i + 1 < static_cast<int>(list.size()); ++i) {
      for (const double weight : {0.0, 0.01, 0.99}) {
        const Location<double> cell =
            LocateIn(grid, {list[i] + weight * (list[i + 1] - list[i]), 0, 0});
        EXPECT_EQ(cell.Lo[0], i);
        EXPECT_NEAR(cell.Weight[0], weight, 1e-14);
      }
    }
  }
}

TEST(Period, WrapsAsTheRemainderDoes) {
  for (const int cells : {1, 2, 3, 255, 256, 1000003, Period::Reach}) {
    for (const double number : UniformRandom(2000, -1, 1)) {
      const auto cell = static_cast<int>(std::pow(number, 7) * Period::Reach);
      ASSERT_EQ(Period::Of(cells).Wrap(cell), (cell % cells + cells) % cells);
    }
  }
}

TEST(Grid, OffsetsReachBeyond32Bits) {
  const Vec3i size{2048, 2048, 2048};
  const Vec3i last{2047, 2047, 2047};
  EXPECT_EQ(Offset(size, last), (Index{1} << 33) - 1);
  EXPECT_EQ(NodeAt(size, Offset(size, last)), last);
}

TEST(Grid, BadGeometryIsRefused) {
  Grid grid = BoxGrid({3, 3, 3}, {1, NaN, 1});
  EXPECT_THAT([&] { grid.Validate(); }, ThrowsErrorSaying("along Y are not finite"));
  grid.Axes[1] = Axis::FromCoordinates({0, 2, 1, 3});
  EXPECT_THAT([&] { grid.Validate(); }, ThrowsErrorSaying("at index 2"));
  grid = BoxGrid({3, 3, 3});
  grid.Direction[2] = grid.Direction[1];
  EXPECT_THAT([&] { grid.Validate(); }, ThrowsErrorSaying("no inverse"));
}

} // namespace
} // namespace cudaflow
