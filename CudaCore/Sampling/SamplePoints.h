#pragma once

#include "Runtime/CpuExecutor.h"
#include "Sampling/SampleKernels.h"

namespace cudaflow {

/// Does what SampleField does, on the CPU, for listed points in a uniform grid of three dimensions.
/// It finds the cells of many points in SIMD loops, and prefetches each some points ahead. Points
/// outside, on an upper face, in the last cell or in missing data are left to SampleField.
template <class T, int Width>
class InnerPointSampler {
public:
  using Voxels = LinearVoxels<const T*, Width>;
  using PointSampler = SampleField<Voxels, true>;

  static bool Suits(const PointSampler& points) {
    const RegularMesh<double>& mesh = points.Sampler.Space;
    const auto isPeriodic = [&](int a) { return mesh.Uniform.Periods[a].Cells != 0; };
    return points.IsPlainlyLinear() && points.Points.AreExplicit() &&
           points.Data.Components == Width && points.Values.Type == ScalarTypeOf<T>() &&
           !mesh.HasFlatAxis && !mesh.Uniform.IsBlock && !isPeriodic(0) && !isPeriodic(1) &&
           !isPeriodic(2);
  }

  static void Run(const CpuExecutor& run, const PointSampler& points, Index count) {
    run(DivideUp<Index>(count, PointsPerItem), Item{&points, count});
  }

private:
  static constexpr int PointsPerItem = 2048;
  static constexpr int PointsPerRun = 512;
  static constexpr int Ahead = 24;

  struct Item {
    static constexpr bool LongRunning = true;

    void operator()(Index item) const {
      const Index end = Min(Count, (item + 1) * PointsPerItem);
      for (Index first = item * PointsPerItem; first < end; first += PointsPerRun) {
        InnerPointSampler run; // NOLINT(cppcoreguidelines-pro-type-member-init): Locate fills it
        const auto count = static_cast<int>(Min<Index>(PointsPerRun, end - first));
        run.Locate(*Points, first, count);
        run.Blend(*Points, first, count);
      }
    }

    const PointSampler* Points;
    Index Count;
  };

  void Locate(const PointSampler& points, Index first, int count) {
    const Positions positions = points.Points;
    const UniformMesh<double> mesh = points.Sampler.Space.Uniform;
    const Vec3i size = points.Data.Size;
    // Corners are fetched four values wide, which in this cell would pass the array's end.
    const auto lastCell = static_cast<double>(Offset(size, mesh.LastCell));
    for (int i = 0; i < count; ++i) {
      const Vec3d position = positions[first + i];
      CUDAFLOW_UNROLL
      for (int a = 0; a < 3; ++a) {
        Weights[a][i] = position[a];
      }
    }
#pragma omp simd
    for (int i = 0; i < count; ++i) {
      double node = 0;
      CUDAFLOW_UNROLL
      for (int a = 2; a >= 0; --a) {
        const double index = (Weights[a][i] - mesh.Start[a]) * mesh.InverseSpacing[a];
        const double corner = std::floor(index);
        Weights[a][i] = index - corner;
        node = node * size[a] + ((index >= 0) & (corner <= mesh.LastCell[a]) ? corner : NaN);
      }
      Nodes[i] = node < lastCell ? node : -1;
    }
  }

  void Blend(const PointSampler& points, Index first, int count) const {
    const Voxels voxels = points.Data;
    const auto cellOf = [&](int i) {
      return Voxels{voxels.Data + Width * Max<Index>(0, static_cast<Index>(Nodes[i])), voxels.Size};
    };
    T* values = points.Values.template As<T>() + first * Width;
    std::array<int, PointsPerRun> others;
    int otherCount = 0;
    for (int i = -Ahead; i < count; ++i) {
      if (i + Ahead < count) {
        cellOf(i + Ahead).Prefetch({});
      }
      if (i >= 0) {
        const auto value = KeptCorners<Voxels, double>::Fetch(cellOf(i), {0, 0, 0}, {1, 1, 1})
                               .Blend(Vec3d{Weights[0][i], Weights[1][i], Weights[2][i]});
        double sum = 0;
        CUDAFLOW_UNROLL
        for (int c = 0; c < Width; ++c) {
          values[i * Width + c] = static_cast<T>(value[c]);
          sum += value[c];
        }
        others[otherCount] = i;
        otherCount += Nodes[i] + 0 * sum >= 0 ? 0 : 1;
      }
    }
    if (points.Valid != nullptr) {
      std::fill_n(points.Valid + first, count, 1);
    }
    for (int other = 0; other < otherCount; ++other) {
      SampleWithCare(points, first + others[other]);
    }
  }

  CUDAFLOW_NO_INLINE static void SampleWithCare(const PointSampler& points, Index i) {
    CpuExecutor::RunPart(0, points, i, i + 1);
  }

  Vec3<std::array<double, PointsPerRun>> Weights;
  /// The number of each cell's first corner, or -1.
  std::array<double, PointsPerRun> Nodes;
};

} // namespace cudaflow
