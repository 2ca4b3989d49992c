#include "Field/Ranges.h"

#include "Runtime/Launch.h"

namespace cudaflow {
namespace {

template <class Executor>
RangeGroup MeasureGroup(const Executor& run, const ArrayView& array, int first) {
  const auto measure = [&](auto values, auto width) {
    return run(array.Tuples,
               MeasureRangeGroup<decltype(values), width()>{values, array.Components, first});
  };
  const AnyValues& values = array.Values;
  constexpr std::integral_constant<int, 1> scalars;
  constexpr std::integral_constant<int, 3> vectors;
  if (array.Components == 3 && values.Type == ScalarType::Float32) {
    return measure(values.As<float>(), vectors);
  }
  if (array.Components == 3 && values.Type == ScalarType::Float64) {
    return measure(values.As<double>(), vectors);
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
