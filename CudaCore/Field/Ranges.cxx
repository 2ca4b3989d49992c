#include "Field/Ranges.h"

#include "Runtime/Launch.h"

namespace cudaflow {
namespace {

/// Does what MeasureRangeGroup does, for a run of tuples on the CPU. Each place in a group of
/// tuples has its own extremes, so that the loops are vectorised.
template <class T, int Width>
struct MeasureRun {
  static constexpr bool LongRunning = true;
  static constexpr int Group = sizeof(T) == 1 ? 32 : 8;
  static constexpr Index Length = Index{256} * Group;

  RangeGroup operator()(Index run) const {
    using Limits = std::numeric_limits<T>;
    auto low = MakeVec<Group * Width>(
        [](int) -> T { return Limits::has_infinity ? Limits::infinity() : Limits::max(); });
    auto high = MakeVec<Group * Width>(
        [](int) -> T { return Limits::has_infinity ? -Limits::infinity() : Limits::min(); });
    Vec<double, Group> leastSquare = MakeVec<Group>([](int) { return Infinity; });
    Vec<double, Group> mostSquare = -1.0 * leastSquare;
    const Index end = Min(Count, (run + 1) * Length);
    Index i = run * Length;
    for (; i + Group <= end; i += Group) {
      const T* values = Data + i * Width;
#pragma omp simd
      for (int k = 0; k < Group * Width; ++k) {
        low[k] = Min(low[k], values[k]);
        high[k] = Max(high[k], values[k]);
      }
      if constexpr (Width == 3) {
#pragma omp simd
        for (int k = 0; k < Group; ++k) {
          const double square = Square<double>(values[3 * k]) + Square<double>(values[3 * k + 1]) +
                                Square<double>(values[3 * k + 2]);
          leastSquare[k] = Min(leastSquare[k], square);
          mostSquare[k] = Max(mostSquare[k], square);
        }
      }
    }
    RangeGroup group;
    for (int k = 0; k < Group * Width; ++k) {
      group.Components[k % Width].Merge(
          {static_cast<double>(low[k]), static_cast<double>(high[k])});
      group.SquaredMagnitude.Merge({leastSquare[k / Width], mostSquare[k / Width]});
    }
    for (; i < end; ++i) {
      group.Merge(MeasureRangeGroup<const T*, Width>{Data, Width, 0}(i));
    }
    return group;
  }

  const T* Data;
  Index Count;
};

template <class T, int Width>
RangeGroup MeasureRuns(const CpuExecutor& run, const ArrayView& array) {
  return run(DivideUp(array.Tuples, MeasureRun<T, Width>::Length),
             MeasureRun<T, Width>{array.Values.As<T>(), array.Tuples});
}

template <class Executor>
RangeGroup MeasureGroup(const Executor& run, const ArrayView& array, int first) {
  const auto measure = [&](auto values, auto width) {
    return run(array.Tuples,
               MeasureRangeGroup<decltype(values), width()>{values, array.Components, first});
  };
  const AnyValues& values = array.Values;
  constexpr std::integral_constant<int, 1> scalars;
  const bool isFloat = values.Type == ScalarType::Float32;
  if constexpr (std::is_same_v<Executor, CpuExecutor>) {
    if (array.Components == 3 && IsReal(values.Type)) {
      return isFloat ? MeasureRuns<float, 3>(run, array) : MeasureRuns<double, 3>(run, array);
    }
    if (array.Components == 1 && IsReal(values.Type)) {
      return isFloat ? MeasureRuns<float, 1>(run, array) : MeasureRuns<double, 1>(run, array);
    }
    if (array.Components == 1 && values.Type == ScalarType::Int8) { // as each mask of samples is
      return MeasureRuns<std::int8_t, 1>(run, array);
    }
  } else if (array.Components == 3 && IsReal(values.Type)) {
    constexpr std::integral_constant<int, 3> vectors;
    return isFloat ? measure(values.As<float>(), vectors) : measure(values.As<double>(), vectors);
  }
  return array.Components == 1 ? measure(values, scalars)
                               : measure(values, std::integral_constant<int, 0>());
}

template <class Executor>
void Measure(const Executor& run, const ArrayView& array, ArrayRanges& ranges) {
  ranges.Components.resize(array.Components);
  for (int first = 0; first < array.Components; first += 3) {
    const RangeGroup group = MeasureGroup(run, array, first);
    for (int c = first; c < Min(first + 3, array.Components); ++c) {
      ranges.Components[c].Merge(group.Components[c - first]);
    }
    ranges.SquaredMagnitude.Merge(group.SquaredMagnitude);
  }
}

} // namespace

void MeasureRanges(Context& context, const ArrayView& resident, ArrayRanges& ranges) {
  if (context.OnGpu()) {
    Measure(GpuExecutor(context), resident, ranges);
  } else {
    Measure(CpuExecutor(context), resident, ranges);
  }
}

void MeasureRangesOnHost(Context& context, HostArray& array) {
  Measure(CpuExecutor(context), array.View(), array.Ranges);
}

} // namespace cudaflow
