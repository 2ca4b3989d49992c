#pragma once

#include "Analyses/Lines.h"
#include "Base/Error.h"
#include "Partition/PartitionedGrid.h"
#include "Runtime/Array.h"
#include "Runtime/Context.h"
#include "Runtime/Settings.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <optional>
#include <random>

namespace cudaflow {

/// Skips the test without a GPU, or fails it if CUDAFLOW_REQUIRE_GPU is 1.
inline void OpenGpuOrSkip(Gpu*& gpu) {
  try {
    gpu = &Gpu::Open(0);
  } catch (const GpuError& error) {
    const char* required = std::getenv("CUDAFLOW_REQUIRE_GPU");
    ASSERT_FALSE(required != nullptr && std::string(required) == "1") << error.what();
    GTEST_SKIP() << error.what();
  }
}

class WithDevice : public testing::Test {
protected:
  void TearDown() override { SetSettings({}); }

  Context& Device() { return Run ? *Run : Run.emplace(Card); }

  Gpu* Card = nullptr;

private:
  std::optional<Context> Run;
};

class OnGpu : public WithDevice {
protected:
  void SetUp() override { OpenGpuOrSkip(Card); }
};

class OnEachDevice : public WithDevice, public testing::WithParamInterface<bool> {
protected:
  void SetUp() override {
    if (GetParam()) {
      OpenGpuOrSkip(Card);
    }
  }
};

#define TEST_ON_EACH_DEVICE(Suite)                                                                 \
  INSTANTIATE_TEST_SUITE_P(On, Suite, testing::Bool(),                                             \
                           [](const auto& device) { return device.param ? "Gpu" : "Cpu"; })

inline Grid CubeGrid(double low, double high, int points) {
  const Axis axis = Axis::Uniform(points, (high - low) / (points - 1));
  return {{low, low, low}, Identity, {axis, axis, axis}};
}

inline Grid BoxGrid(const Vec3i& size, const Vec3d& spacing = {1, 1, 1},
                    Boundary ends = Boundary::Open) {
  Grid grid;
  for (int a = 0; a < 3; ++a) {
    grid.Axes[a] = Axis::Uniform(size[a], spacing[a]);
    grid.Axes[a].Ends = ends;
  }
  return grid;
}

inline PartitionedGrid Whole(const Grid& grid, const std::vector<Field>& fields) {
  return PartitionedGrid::Whole({{grid}, fields});
}

inline Mat3d TurnAboutZ(double angle) {
  return {
      {{std::cos(angle), -std::sin(angle), 0}, {std::sin(angle), std::cos(angle), 0}, {0, 0, 1}}};
}

inline Vec3d PointOf(const Grid& grid, Index offset) {
  const Vec3i node = NodeAt(grid.Size(), offset);
  return grid.Origin +
         Apply(grid.Direction, MakeVec<3>([&](int a) {
                 return grid.Axes[a].Coordinate(grid.Axes[a].HeldPoints().First + node[a]);
               }));
}

/// `field(world position)` at the grid's points, interleaved.
template <class T, class VectorField>
std::vector<T> Tabulate(const Grid& grid, const VectorField& field) {
  std::vector<T> values;
  for (Index i = 0; i < Volume(grid.Size()); ++i) {
    const Vec3<T> vector = Cast<T>(field(PointOf(grid, i)));
    values.insert(values.end(), vector.Values, vector.Values + 3);
  }
  return values;
}

inline std::vector<double> UniformRandom(Index count, double low, double high, unsigned seed = 1) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> uniform(low, high);
  std::vector<double> values(count);
  for (double& value : values) {
    value = uniform(random);
  }
  return values;
}

inline Vec3d VectorAt(const ArrayView& array, Index i) {
  return MakeVec<3>([&](int c) { return array.Values[3 * i + c]; });
}

inline Vec3d VectorAt(const HostArray& array, Index i) {
  return VectorAt(array.View(), i);
}

inline std::vector<double> ValuesOf(const HostArray& array) {
  std::vector<double> values(array.Tuples * array.Components);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = array.View().Values[static_cast<Index>(i)];
  }
  return values;
}

/// Empty if there is no such array.
inline std::vector<double> ValuesIn(const Lines& lines, const char* name) {
  return lines.Find(name) != nullptr ? ValuesOf(*lines.Find(name)) : std::vector<double>();
}

/// Infinite if the lengths differ, or if only one side has NaN somewhere.
inline double LargestDifference(const std::vector<double>& a, const std::vector<double>& b) {
  double largest = a.size() == b.size() ? 0 : Infinity;
  for (std::size_t i = 0; i < Min(a.size(), b.size()); ++i) {
    largest = Max(largest, std::isnan(a[i]) != std::isnan(b[i]) ? Infinity : std::abs(a[i] - b[i]));
  }
  return largest;
}

inline auto ThrowsErrorSaying(const std::string& words) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

} // namespace cudaflow
