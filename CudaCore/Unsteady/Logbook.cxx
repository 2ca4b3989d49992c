#include "Unsteady/Logbook.h"

#include "Sampling/InterpolationLaunch.h"
#include "Unsteady/PathKernels.h"

namespace cudaflow {
namespace {

template <class T>
void Grow(Context& context, Buffer<T>& buffer, Index used, Index capacity) {
  Buffer<T> larger(context, capacity);
  Launch(context, used, CopyValues<T>{buffer.Data(), larger.Data()});
  buffer = std::move(larger);
}

} // namespace

void Logbook::Reserve(Context& context, Index count) {
  if (count <= Points.Size()) {
    return;
  }
  const Index capacity = Max(count, 2 * Points.Size());
  std::size_t pointBytes = sizeof(TrailPoint);
  for (const Column& column : Attributes) {
    pointBytes += column.TupleBytes();
  }
  host_pool::RequireRoom(static_cast<double>(capacity * pointBytes),
                         Concat("Going on to ", FormatCount(count), " points"), HowToShrinkPaths);
  Grow(context, Points, Count, capacity);
  for (Column& column : Attributes) {
    const auto bytes = static_cast<Index>(column.TupleBytes());
    Grow(context, column.Bytes, Count * bytes, capacity * bytes);
  }
}

void Logbook::Append(Context& context, const Stretch& stretch, const TrailPoint* points,
                     Index count) {
  const std::vector<SampleRequest>& requests = stretch.Earlier.Host.Attributes;
  while (Attributes.size() < requests.size()) {
    const SampleRequest& request = requests[Attributes.size()];
    Attributes.push_back({request.ValueType(), request.Source.Array.Components, {}});
  }
  Reserve(context, Count + count);
  Launch(context, count, CopyValues<TrailPoint>{points, Points.Data() + Count});

  constexpr int stride = sizeof(TrailPoint) / sizeof(double);
  const Positions positions = Positions::Listed({points, ScalarType::Float64}, stride, {});
  const double tolerance = 1e-3 * stretch.Earlier.Host.Space.Geometry.CellDiagonal();
  for (std::size_t a = 0; a < Attributes.size(); ++a) {
    const Column& column = Attributes[a];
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
    Launch(context, values,
           BlendInTime{stretch.Steps,
                       points,
                       column.Components,
                       earlier.Data(),
                       later.Data(),
                       {column.Bytes.Data() + Count * column.TupleBytes(), column.Type}});
  }
  Count += count;
}

} // namespace cudaflow
