#include "Solver/SampleWindows.h"

namespace cudaflow {
namespace {

constexpr Index WindowNodes = 64000;

/// As near to a cube as the grid allows.
Vec3i WindowIn(const Vec3i& size) {
  Vec3i window{1, 1, 1};
  for (int side = 2; Volume(window) < Min(WindowNodes, Volume(size)); ++side) {
    window = MakeVec<3>([&](int a) { return Min(side, size[a]); });
  }
  return window;
}

} // namespace

bool SampleWindows::AreWorthTaking(const Vec3i& size) {
  return Volume(size) > 2 * WindowNodes * WindowCount;
}

SampleWindows::SampleWindows(Context& context, const Samples& samples, const float* weights)
    : Whole(Gather(context, samples, weights)), Nodes(context, Whole, {}),
      Stencil(context, Whole, Nodes), Data{Stencil.View,
                                           {Vectors.Data(), ScalarType::Float64},
                                           {Confidences.Data(), ScalarType::Float32},
                                           1} {}

Fluid SampleWindows::Gather(Context& context, const Samples& samples, const float* weights) {
  const Vec3i all = samples.Round.On.Size;
  const Vec3i window = WindowIn(all);
  const auto draws = Launch(context, Volume(all), DrawSamples{weights});
  const auto corners = MakeVec<WindowCount>([&](int w) {
    const Vec3i centre =
        NodeAt(all, static_cast<Index>(draws.Keys[w] & DrawSamples::Draws::OffsetBits));
    return MakeVec<3>(
        [&](int a) { return Clamp(centre[a] - window[a] / 2, 0, all[a] - window[a]); });
  });
  const int axis = window[2] > 1 ? 2 : window[1] > 1 ? 1 : 0;
  const Vec3i size = WithIndex(window, axis, WindowCount * (window[axis] + 1) - 1);
  const Index count = Volume(size);
  Vectors = {context, count};
  Confidences = {context, count};
  Mask = {context, count};
  Launch(context, size,
         GatherWindows{samples, weights, corners, window, axis, size, Vectors.Data(),
                       Confidences.Data(), Mask.Data()});

  DataSet data{{}, {{{{Mask.Data(), ScalarType::UInt8}, 1, count, {}, context.OnGpu()}}}};
  for (int a = 0; a < 3; ++a) {
    data.Space.Geometry.Axes[a].Points = size[a];
  }
  return {data, {false, true}};
}

} // namespace cudaflow
