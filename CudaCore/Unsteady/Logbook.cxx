#include "Unsteady/Logbook.h"

#include "Field/Ranges.h"
#include "Sampling/InterpolationLaunch.h"
#include "Unsteady/PathKernels.h"

#include <cstring>

namespace cudaflow {

void Logbook::Reserve(Context& context, Index count) {
  std::size_t pointBytes = sizeof(TrailPoint);
  for (const HostArray& column : Columns) {
    pointBytes += column.View().TupleBytes();
  }
  // The output, which is about as large, is made while all of this is still held.
  host_pool::RequireRoom(static_cast<double>((2 * count - Count) * pointBytes),
                         Concat("Going on to ", FormatCount(count), " points"),
                         "Use fewer seeds or arrays, a shorter time, or a longer Time Step.");
  if (count > Capacity) {
    const ScopedPhase phase(context, Phase::Assembly);
    Capacity = Max(count, 2 * Capacity);
    host_pool::Grow(Points, Count * sizeof(TrailPoint), Capacity * sizeof(TrailPoint));
    for (HostArray& column : Columns) {
      host_pool::Grow(column.Memory, column.View().Bytes(), Capacity * column.View().TupleBytes());
    }
  }
}

void Logbook::Append(Context& context, const Stretch& stretch, const TrailPoint* points,
                     Index count) {
  const std::vector<SampleRequest>& requests = stretch.Earlier.Host.Attributes;
  while (Columns.size() < requests.size()) {
    const SampleRequest& request = requests[Columns.size()];
    Columns.push_back({nullptr, request.ValueType(), request.Source.Array.Components});
  }
  Reserve(context, Count + count);
  CopyToHost(context, static_cast<TrailPoint*>(Points.get()) + Count, points,
             count * sizeof(TrailPoint));

  constexpr int stride = sizeof(TrailPoint) / sizeof(double);
  const Positions positions = Positions::Listed({points, ScalarType::Float64}, stride, {});
  const double tolerance = 1e-3 * stretch.Earlier.Host.Space.Geometry.CellDiagonal();
  for (std::size_t a = 0; a < Columns.size(); ++a) {
    HostArray& column = Columns[a];
    const Index values = count * column.Components;
    const auto sample = [&](const ResidentSlice& slice) {
      Buffer<double> samples(context, values);
      InterpolationLaunch{requests[a].Method, NaN, {samples.Data()}}.Run(
          context, slice.Attributes[a],
          {slice.Space.MakeLocator<double>(tolerance), slice.Space.Hidden(), positions}, count);
      return samples;
    };
    const Buffer<double> earlier = sample(stretch.Earlier);
    const Buffer<double> later = sample(stretch.Later);
    const std::size_t bytes = count * column.View().TupleBytes();
    const ContextMemory blended = Allocate(context, bytes);
    Launch(context, values,
           BlendInTime{stretch.Steps,
                       points,
                       column.Components,
                       earlier.Data(),
                       later.Data(),
                       {blended.get(), column.Type}});
    CopyToHost(context, column.As<char>() + column.View().Bytes(), blended.get(), bytes);
    column.Tuples += count;
  }
  Count += count;
}

std::vector<HostArray> Logbook::Attributes(Context& context, const Index* order,
                                           Index count) const {
  std::vector<HostArray> arrays;
  for (const HostArray& column : Columns) {
    const std::size_t bytes = column.View().TupleBytes();
    HostArray& array = arrays.emplace_back(HostArray{HostMemory(host_pool::Allocate(count * bytes)),
                                                     column.Type, column.Components, count});
    CpuExecutor{context}(count,
                         [=, to = array.As<char>(), from = column.As<const char>()](Index i) {
                           std::memcpy(to + i * bytes, from + order[i] * bytes, bytes);
                         });
    MeasureRangesOnHost(context, array);
  }
  return arrays;
}

} // namespace cudaflow
