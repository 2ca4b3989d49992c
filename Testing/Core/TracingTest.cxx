#include "Analyses/Streamlines.h"
#include "Field/AnalyticFlow.h"
#include "Support.h"

namespace cudaflow {
namespace {

/// Linear, so trilinear sampling is exact and only the integrator errs.
Vec3d Rotation(const Vec3d& p) {
  return {-p[1], p[0], 0};
}

Vec3d AlongX(const Vec3d& /*p*/) {
  return {2, 0, 0};
}

Vec3d LastPoint(const Lines& lines) {
  return VectorAt(lines.Points, lines.Points.Tuples - 1);
}

class Tracing : public OnEachDevice {
protected:
  Tracing() {
    Options.Method = Integrator::RungeKutta4;
    Options.Direction = TraceDirection::Forward;
    Options.Unit = StepUnit::Length;
    Options.MaximumLength = 100;
  }

  /// The one attribute is the position, which reads it back in double.
  template <class T = double, class VectorField>
  Lines Trace(const Grid& grid, const VectorField& field, const std::vector<double>& seeds,
              Context* context = nullptr) {
    const std::vector<T> velocity = Tabulate<T>(grid, field);
    const std::vector<double> position = Tabulate<double>(grid, [](const Vec3d& p) { return p; });
    return TraceStreamlines(
        context != nullptr ? *context : Device(),
        {Whole(grid, {{ArrayView::Of(velocity, 3)}, {ArrayView::Of(position, 3)}}),
         {{}},
         ArrayView::Of(seeds, 3),
         Options});
  }

  static Vec3d ExactEnd(const Lines& lines) {
    return VectorAt(lines.Attributes[0], lines.Points.Tuples - 1);
  }

  /// Along a spiral, whose errors do not cancel as those of a circle do.
  std::pair<double, double> PositionAndTimeError(int steps) {
    constexpr double growth = 0.3;
    const auto spiral = [&](const Vec3d& p) { return Rotation(p) + growth * Vec3d{p[0], p[1], 0}; };
    constexpr double time = 3;
    const double radius = std::exp(growth * time);
    const double length = (radius - 1) * std::hypot(1, growth) / growth;
    const bool inTime = Options.Unit == StepUnit::Time;
    Options.InitialStep = (inTime ? time : length) / steps;
    Options.MaximumSteps = steps - 1;
    const Lines line = Trace(CubeGrid(-4, 4, 9), spiral, {1, 0, 0});
    return {Norm(ExactEnd(line) - radius * Vec3d{std::cos(time), std::sin(time), 0}),
            std::abs(ValuesOf(*line.Find("IntegrationTime")).back() - time)};
  }

  double OrderOf(Integrator method) {
    Options.Method = method;
    return std::log2(PositionAndTimeError(160).first / PositionAndTimeError(320).first);
  }

  TraceOptions Options;
};
TEST_ON_EACH_DEVICE(Tracing);

TEST_P(Tracing, EachSchemeHasItsOrder) {
  Options.MaximumError = 0; // RK45 keeps its step
  for (const StepUnit unit : {StepUnit::Length, StepUnit::Time}) {
    Options.Unit = unit;
    EXPECT_NEAR(OrderOf(Integrator::RungeKutta2), 2, 0.1);
    EXPECT_NEAR(OrderOf(Integrator::RungeKutta4), 4, 0.1);
    EXPECT_NEAR(OrderOf(Integrator::RungeKutta45), 5, 0.2);
  }
}

TEST_P(Tracing, TimeIsFourthOrderToo) {
  EXPECT_NEAR(std::log2(PositionAndTimeError(64).second / PositionAndTimeError(128).second), 4,
              0.2);
}

TEST_P(Tracing, AdaptiveLinesReachTheirLengthAndTheirStepGrowsAgain) {
  Options.Method = Integrator::RungeKutta45;
  Options.InitialStep = Options.MinimumStep = 1e-3;
  Options.MaximumError = 1e-9;
  Options.MaximumLength = 2 * Pi;
  const Lines line = Trace(CubeGrid(-2, 2, 5), Rotation, {1, 0, 0});
  const auto steps = static_cast<double>(line.Tally.Steps);
  EXPECT_LT(steps, 400); // 6283 at the first step's size
  EXPECT_LT(Norm(ExactEnd(line) - Vec3d{1, 0, 0}), steps * Options.MaximumError);
  EXPECT_THAT(ValuesOf(*line.Find("ReasonForTermination")), testing::ElementsAre(4));
}

TEST_P(Tracing, TheLengthLimitHoldsInEveryUnit) {
  Options.MaximumLength = 3;
  for (const StepUnit unit :
       {StepUnit::Length, StepUnit::CellLength, StepUnit::Time, StepUnit::CellLengthAlongFlow}) {
    Options.Unit = unit;
    const Lines line = Trace(BoxGrid({5, 5, 5}), AlongX, {0.5, 2, 2});
    EXPECT_NEAR(ExactEnd(line)[0], 3.5, 1e-12);
    EXPECT_NEAR(ValuesOf(*line.Find("IntegrationTime")).back(), 1.5, 1e-12);
  }
}

TEST_P(Tracing, StepsAlongTheFlowFollowTheSideThatIsCrossed) {
  const Grid grid = BoxGrid({50, 3, 3}, {0.1, 10, 10});
  Options.Unit = StepUnit::CellLengthAlongFlow;
  EXPECT_NEAR(VectorAt(Trace(grid, AlongX, {0, 1, 1}).Attributes[0], 1)[0],
              0.2 * std::sqrt(3) * 0.1, 1e-15);
  Options.Unit = StepUnit::CellLength;
  EXPECT_NEAR(VectorAt(Trace(grid, AlongX, {0, 1, 1}).Attributes[0], 1)[0], 0.2 * std::sqrt(200.01),
              1e-14);
}

TEST_P(Tracing, ACurvedLineEndsExactlyOnTheBoundary) {
  Grid grid = CubeGrid(-2, 2, 5);
  Options.InitialStep = 0.1;
  const Lines line = Trace(grid, Rotation, {1.75, 1.75, 0});
  EXPECT_EQ(LastPoint(line)[1], 2);
  // A chord through the last step would miss by 3e-4.
  EXPECT_NEAR(ExactEnd(line)[0], std::sqrt(2 * 1.75 * 1.75 - 4), 1e-5);
  EXPECT_THAT(ValuesOf(*line.Find("ReasonForTermination")), testing::ElementsAre(1));

  grid = BoxGrid({5, 5, 5});
  grid.Direction = TurnAboutZ(Pi / 6);
  const Vec3d end = ExactEnd(Trace(grid, AlongX, {0.5, 2, 2}));
  EXPECT_NEAR(Apply(Transpose(grid.Direction), end)[0], 4, 1e-12);
  EXPECT_NEAR(end[1], 2, 1e-12);
}

TEST_P(Tracing, ALineThatLeavesAtAShallowAngleEndsInOneStep) {
  // Retaking such a step converges slowly, and must not leave a sliver of a segment.
  Options.InitialStep = 0.2;
  const Lines line = Trace(CubeGrid(-2, 2, 5), Rotation, {0.3, 1.98, 0});
  EXPECT_EQ(line.Points.Tuples, 2);
  EXPECT_EQ(LastPoint(line)[1], 2);
}

TEST_P(Tracing, ALineAlongAWallIsNotEndedByRounding) {
  const auto leaking = [](const Vec3d&) { return Vec3d{1, -1e-7, 0}; };
  EXPECT_EQ(LastPoint(Trace(BoxGrid({5, 5, 5}), leaking, {0.5, 0, 2})), (Vec3d{4, 0, 2}));
}

TEST_P(Tracing, AFlatGridDropsTheNormalComponent) {
  Grid grid = BoxGrid({1, 9, 9});
  grid.Origin = {0, -4, -4};
  Options.MaximumLength = 4 * Pi;
  Options.InitialStep = 0.05;
  const auto climbing = [](const Vec3d& p) { return Vec3d{0.5, -p[2], p[1]}; };
  EXPECT_LT(Norm(LastPoint(Trace(grid, climbing, {0, 2, 0})) - Vec3d{0, 2, 0}), 1e-6);
}

TEST_P(Tracing, LinesStopBeforeMissingData) {
  const auto holed = [](const Vec3d& p) { return Vec3d{p[0] == 4 ? NaN : 1, 0, 0}; };
  const Lines lines = Trace(BoxGrid({5, 5, 5}), holed, {0.5, 2, 2, 3.5, 2, 2, 9, 9, 9});
  EXPECT_NEAR(LastPoint(lines)[0], 2.9, 1e-6);
  EXPECT_THAT(ValuesOf(*lines.Find("ReasonForTermination")), testing::ElementsAre(7));
  EXPECT_EQ(lines.Tally[ParticleState::SeedInMissingData], 1);
  EXPECT_EQ(lines.Tally[ParticleState::SeedOutside], 1);
}

TEST_P(Tracing, VorticityAndRotationOfARotatedGridAreThoseOfTheFlow) {
  Grid grid = CubeGrid(-4, 4, 9);
  grid.Direction = TurnAboutZ(Pi / 6);
  grid.Origin = Apply(grid.Direction, grid.Origin);
  Options.MaximumLength = 2;
  Options.InitialStep = 0.01;
  const auto helix = [](const Vec3d& p) { return Rotation(p) + Vec3d{0, 0, 1}; };
  const Lines line = Trace(grid, helix, {1, 0, 0});
  EXPECT_LT(Norm(VectorAt(*line.Find("Vorticity"), 100) - Vec3d{0, 0, 2}), 1e-13);
  // The speed is sqrt 2, so both the angular velocity and the time are 2 / sqrt 2.
  EXPECT_NEAR(ValuesOf(*line.Find("Rotation")).back(), 2, 1e-9);
}

TEST_P(Tracing, BatchesAndPiecesDoNotChangeTheResult) {
  const Grid grid = GridFor(FlowKind::Abc, {12, 13, 14});
  const std::vector<double> seeds = UniformRandom(Index{3} * 60, -0.3, 6.5);
  Options.Direction = TraceDirection::Both;
  Options.Method = Integrator::RungeKutta45;
  const Lines whole = Trace<float>(grid, AnalyticFlow{}, seeds);
  Device().Budget.TrailBytes = 4 * KiB; // less than the longest lines need
  Device().Budget.ChunkTuples = 50;
  const Lines pieces = Trace<float>(grid, AnalyticFlow{}, seeds);
  ASSERT_GT(whole.Points.Tuples, 1000);
  for (const auto array : {&Lines::Points, &Lines::Offsets, &Lines::Connectivity}) {
    EXPECT_EQ(ValuesOf(whole.*array), ValuesOf(pieces.*array));
  }
  for (const char* name : {"IntegrationTime", "Normals", "ReasonForTermination", "SeedIds"}) {
    EXPECT_EQ(ValuesOf(*whole.Find(name)), ValuesIn(pieces, name));
  }
}

TEST_P(Tracing, EndPointsAreWhereTheLinesEnd) {
  const Grid grid = GridFor(FlowKind::Abc, {12, 13, 14});
  const std::vector<double> seeds = UniformRandom(Index{3} * 40, 1, 5);
  Options.Direction = TraceDirection::Both;
  const Lines lines = Trace(grid, AnalyticFlow{}, seeds);
  Options.EndPointsOnly = true;
  Device().Budget.TrailBytes = 4 * KiB;
  const Lines ends = Trace(grid, AnalyticFlow{}, seeds);
  ASSERT_EQ(ends.Points.Tuples, 80);
  EXPECT_EQ(ValuesOf(*ends.Find("ReasonForTermination")),
            ValuesOf(*lines.Find("ReasonForTermination")));
  EXPECT_EQ(ValuesOf(*ends.Find("SeedIds")), ValuesOf(*lines.Find("SeedIds")));
  const Index* offsets = lines.Offsets.As<Index>();
  for (Index i = 0; i < 80; ++i) {
    EXPECT_EQ(VectorAt(ends.Points, i), VectorAt(lines.Points, offsets[i + 1] - 1));
    EXPECT_EQ(ends.Find("IntegrationTime")->As<double>()[i],
              lines.Find("IntegrationTime")->As<double>()[offsets[i + 1] - 1]);
    EXPECT_EQ(ends.Find("NumberOfSteps")->As<Index>()[i], offsets[i + 1] - offsets[i] - 1);
  }
}

TEST_P(Tracing, SinglePrecisionErrsByLittleAndLeavesDoubleFieldsAlone) {
  const Grid grid = CubeGrid(-2, 2, 65);
  Options.MaximumLength = 2 * Pi;
  Options.InitialStep = Options.MaximumLength / 1000;
  const Vec3d inDouble = ExactEnd(Trace(grid, Rotation, {1, 0, 0}));
  Options.Arithmetic = Precision::Single;
  EXPECT_EQ(ExactEnd(Trace<double>(grid, Rotation, {1, 0, 0})), inDouble);
  const double cells = 16 * Norm(ExactEnd(Trace<float>(grid, Rotation, {1, 0, 0})) - inDouble);
  EXPECT_GT(cells, 1e-9);
  EXPECT_LT(cells, 1e-4);
}

TEST_P(Tracing, ProgressRisesAndAnAbortStopsTheRun) {
  std::vector<double> reports;
  Context context(Card, [&](double fraction) {
    reports.push_back(fraction);
    return reports.size() < 10;
  });
  Options.MaximumSteps = 100000;
  Options.MaximumLength = 1e9;
  EXPECT_THROW(Trace(CubeGrid(-2, 2, 5), Rotation, {1, 0, 0}, &context), Aborted);
  EXPECT_EQ(reports.size(), 10);
  EXPECT_TRUE(std::is_sorted(reports.begin(), reports.end()));
  EXPECT_GT(reports.back(), 0);
}

using TracingOnGpu = Tracing;
INSTANTIATE_TEST_SUITE_P(On, TracingOnGpu, testing::Values(true));

TEST_P(TracingOnGpu, TakesTheSameStepsAsTheCpuToTheLastBit) {
  // Noise is full of sinks, at which any difference in rounding would grow to a cell.
  const Grid grid = BoxGrid({12, 13, 14}, {0.3, 0.4, 0.7});
  const std::vector<double> doubles = UniformRandom(3 * Volume(grid.Size()), -1, 1);
  const std::vector<float> noise(doubles.begin(), doubles.end());
  const std::vector<double> seeds = UniformRandom(Index{3} * 200, 0, 3);
  Options.InitialStep = 0.1;
  Options.MaximumSteps = 300;
  Context cpu;
  for (const Integrator method :
       {Integrator::RungeKutta2, Integrator::RungeKutta4, Integrator::RungeKutta45}) {
    for (const StepUnit unit : {StepUnit::Time, StepUnit::CellLengthAlongFlow}) {
      for (const Precision precision : {Precision::Double, Precision::Single}) {
        Options.Method = method;
        Options.Unit = unit;
        Options.Arithmetic = precision;
        const TraceJob job{
            Whole(grid, {{ArrayView::Of(noise, 3)}}), {}, ArrayView::Of(seeds, 3), Options};
        const Lines expected = TraceStreamlines(cpu, job);
        const Lines lines = TraceStreamlines(Device(), job);
        EXPECT_EQ(LargestDifference(ValuesOf(lines.Points), ValuesOf(expected.Points)), 0);
        EXPECT_EQ(LargestDifference(ValuesOf(*lines.Find("IntegrationTime")),
                                    ValuesOf(*expected.Find("IntegrationTime"))),
                  0);
        EXPECT_LT(LargestDifference(ValuesOf(*lines.Find("Vorticity")),
                                    ValuesOf(*expected.Find("Vorticity"))),
                  1e-13);
      }
    }
  }
}

} // namespace
} // namespace cudaflow
