#include "Analyses/Logbook.h"

#include "Analyses/PathKernels.h"
#include "Particles/ParticleKernels.h"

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

  const auto earlier = stretch.Earlier.Sample(context, PositionsOf(points), count);
  const auto later = stretch.Later.Sample(context, PositionsOf(points), count);
  for (std::size_t a = 0; a < Attributes.size(); ++a) {
    const Column& column = Attributes[a];
    Launch(context, count * column.Components,
           BlendInTime{stretch.Steps,
                       points,
                       column.Components,
                       earlier[a].Data(),
                       later[a].Data(),
                       {column.Bytes.Data() + Count * column.TupleBytes(), column.Type}});
  }
  Count += count;
}

} // namespace cudaflow
