#pragma once

#include "Runtime/CpuExecutor.h"
#include "Sampling/SampleKernels.h"

#include <algorithm>

namespace cudaflow {

/// Does what SampleField does, on the CPU, for a lattice along the axes of a uniform grid. All its
/// rows have the same weights along x. So the grid's rows are interpolated along x once, and SIMD
/// loops blend four of those. Points at a face or in missing data are left to SampleField.
template <class Voxels>
class RowSampler {
public:
  using PointSampler = SampleField<Voxels, true>;

  static bool Suits(const PointSampler& points, Index count) {
    const Index length = points.Points.RowLength();
    return points.IsPlainlyLinear() && length >= 8 && count >= 16 * length;
  }

  static void Run(const CpuExecutor& run, const PointSampler& points, Index count) {
    const Index length = points.Points.RowLength();
    run(DivideUp(DivideUp(points.Points.FirstColumn() + count, length), RowsPerItem),
        Rows{points, count});
  }

private:
  static constexpr Index RowsPerItem = 32;

  struct Rows {
    static constexpr bool LongRunning = true;

    void operator()(Index item) const {
      const Index length = Points.Points.RowLength();
      RowSampler sampler(Points);
      Index start = item * RowsPerItem * length - Points.Points.FirstColumn();
      for (const Index end = Min(Count, start + RowsPerItem * length); start < end;
           start += length) {
        if (start < 0 || start + length > Count || !sampler.SampleRow(start)) {
          sampler.SamplePoints(Max<Index>(0, start), Min(Count, start + length));
        }
      }
    }

    PointSampler Points;
    Index Count;
  };

  /// A row of the grid, interpolated at the Columns.
  struct SourceRow {
    Vec3i Node{0, -1, -1};
    std::vector<double> Values;
  };

  explicit RowSampler(const PointSampler& points)
      : Points(points), Components(points.Data.Components) {}

  CUDAFLOW_NO_INLINE void SamplePoints(Index first, Index end) const {
    CpuExecutor::RunPart(0, Points, first, end);
  }

  /// Returns false, having done nothing, if the row is not within the grid.
  bool SampleRow(Index start) {
    const Index length = Points.Points.RowLength();
    if (Columns.empty()) {
      FindColumns(start, length);
    }
    const Index first = start + FirstColumn;
    const auto count = static_cast<Index>(Columns.size());
    CellWeights<double> cell{};
    if (count == 0 || !Points.Sampler.Space.IsWithinUniform(Points.Points[first], cell)) {
      return false;
    }
    const Vec<const double*, 4> rows = RowsRound(cell);
    const double y = cell.Weight[1];
    const double z = cell.Weight[2];
    Blend.resize(count * Components);
    double* blend = Blend.data();
    Index missing = 0;
    for (Index i = 0; i < count * Components; ++i) {
      blend[i] = (1 - z) * ((1 - y) * rows[0][i] + y * rows[1][i]) +
                 z * ((1 - y) * rows[2][i] + y * rows[3][i]);
      missing += std::abs(blend[i]) < Infinity ? 0 : 1;
    }
    WithScalarType(Points.Values.Type, [&](auto zero) {
      std::transform(Blend.begin(), Blend.end(),
                     Points.Values.template As<decltype(zero)>() + first * Components,
                     [](double value) { return RoundTo<decltype(zero)>(value); });
    });
    if (Points.Valid != nullptr) {
      std::fill_n(Points.Valid + first, count, 1);
    }
    missing > 0 ? SamplePoints(first, first + count) : void();
    SamplePoints(start, first);
    SamplePoints(first + count, start + length);
    return true;
  }

  /// The first run of a row's points that lie within the grid.
  void FindColumns(Index start, Index length) {
    CellWeights<double> cell{};
    for (Index x = 0; x < length; ++x) {
      if (Points.Sampler.Space.IsWithinUniform(Points.Points[start + x], cell)) {
        FirstColumn = Columns.empty() ? x : FirstColumn;
        Columns.push_back({cell.Lo[0], cell.Hi[0], cell.Weight[0]});
      } else if (!Columns.empty()) {
        return;
      }
    }
  }

  Vec<const double*, 4> RowsRound(const CellWeights<double>& cell) {
    const auto nodes = MakeVec<4>([&](int i) {
      return CornerOf(cell.Lo, cell.Hi, 2 * i) * Vec3i{0, 1, 1};
    });
    Vec<const double*, 4> rows{};
#pragma GCC unroll 1
    for (int i = 0; i < 4; ++i) {
      auto row = std::find_if(Kept.begin(), Kept.end(),
                              [&](const SourceRow& kept) { return kept.Node == nodes[i]; });
      if (row == Kept.end()) {
        row = std::find_if(Kept.begin(), Kept.end(), [&](const SourceRow& kept) {
          return std::count(nodes.Values, nodes.Values + 4, kept.Node) == 0;
        });
        Interpolate(nodes[i], *row);
      }
      rows[i] = row->Values.data();
    }
    return rows;
  }

  void Interpolate(const Vec3i& node, SourceRow& row) const {
    row.Node = node;
    row.Values.resize(Columns.size() * Components);
    for (int first = 0; first < Components; first += Voxels::Width) {
      const Voxels voxels = Points.Data.From(first);
      double* values = row.Values.data() + first;
      for (const auto& [lo, hi, weight] : Columns) {
        const auto value = Lerp(Cast<double>(voxels.At({lo, node[1], node[2]})),
                                Cast<double>(voxels.At({hi, node[1], node[2]})), weight);
        std::copy_n(value.Values, Voxels::Width, values);
        values += Components;
      }
    }
  }

  struct Column {
    int Lo;
    int Hi;
    double Weight;
  };

  const PointSampler& Points;
  int Components;
  Index FirstColumn = 0;
  std::vector<Column> Columns;
  std::array<SourceRow, 4> Kept;
  std::vector<double> Blend;
};

} // namespace cudaflow
