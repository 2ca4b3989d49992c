#include "Field/AnalyticFlow.h"

#include "Field/ArrayWriter.h"
#include "Runtime/Launch.h"

namespace cudaflow {
namespace {

struct FlowFacts {
  Box Bounds;
  double TypicalSpeed;
};

FlowFacts FactsOf(FlowKind kind) {
  // clang-format off
  switch (kind) {
    case FlowKind::Abc: return {{{0, 0, 0}, {2 * Pi, 2 * Pi, 2 * Pi}}, std::sqrt(6.0)};
    case FlowKind::Tornado: return {{{-1, -1, 0}, {1, 1, 2}}, 1};
    case FlowKind::HillsVortex: return {{{-2, -2, -2}, {2, 2, 2}}, 1};
    case FlowKind::Tokamak: return {{{-4, -4, -1}, {4, 4, 1}}, 1};
    case FlowKind::Dipole: return {{{-1, -1, 0}, {1, 1, 2}}, 1};
    case FlowKind::GlobeRotation: return {{{-180, -90, 0}, {180, 90, 0}}, GlobeSpeed};
    default: return {{{0, 0, 0}, {2, 1, 0}}, 0.1 * Pi / std::sqrt(2.0)};
  }
  // clang-format on
}

} // namespace

Grid GridFor(FlowKind kind, const Vec3i& points) {
  const Box box = FactsOf(kind).Bounds;
  Grid grid;
  for (int a = 0; a < 3; ++a) {
    if (points[a] < 1) {
      throw Error("Dimensions must all be at least 1, but one is ", points[a], '.');
    }
    const double length = box.High[a] - box.Low[a];
    const bool flat = length == 0 || points[a] == 1;
    grid.Origin[a] = flat ? box.Low[a] + length / 2 : box.Low[a];
    grid.Axes[a] = flat ? Axis::Uniform(1, 1) : Axis::Uniform(points[a], length / (points[a] - 1));
  }
  return grid;
}

HostArray Discretize(Context& context, const AnalyticFlow& flow, const Noise& noise,
                     const Grid& grid, ScalarType type) {
  if (!(noise.Level >= 0 && std::isfinite(noise.Level))) {
    throw Error("Noise must be 0 or more, but is ", noise.Level, '.');
  }
  EvaluateFlow body{};
  body.Flow = flow;
  body.Random = noise;
  body.HeldSize = grid.Size();
  double bytes = 3.0 * static_cast<double>(SizeOf(type));
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.Axes[a];
    body.Deviation[a] = axis.IsFlat() ? 0 : noise.Level * FactsOf(flow.Kind).TypicalSpeed;
    body.Corner[a] = grid.Origin[a] + axis.Start;
    body.Spacing[a] = axis.Spacing;
    body.WholeSize[a] = axis.Points;
    body.HeldFirst[a] = axis.HeldPoints().First;
    bytes *= body.HeldSize[a];
  }
  host_pool::RequireRoom(bytes, "The flow", "Lower the Dimensions.");

  const Index count = Volume(body.HeldSize);
  ArrayWriter writer(context, type, 3);
  writer.Reserve(count, true);
  for (; body.First < count; body.First += context.Budget.ChunkTuples) {
    context.GetProgress().Report(static_cast<double>(body.First) / static_cast<double>(count));
    const Index tuples = Min(context.Budget.ChunkTuples, count - body.First);
    body.Output = writer.BeginChunk(tuples);
    Launch(context, tuples, body);
    writer.EndChunk();
  }
  return writer.Finish();
}

} // namespace cudaflow
