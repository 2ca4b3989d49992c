#include "Analyses/StreamlineArrays.h"

#include "Analyses/NormalKernels.h"
#include "Analyses/StreamlineKernels.h"
#include "Runtime/Launch.h"

namespace cudaflow {
namespace {

constexpr ArrayType Doubles{ScalarType::Float64, 1};
constexpr ArrayType DoubleVectors{ScalarType::Float64, 3};

} // namespace

LineWriter::OwnArrays VorticityArraysOf(const TraceOptions& options) {
  if (!options.ComputeVorticity) {
    return {};
  }
  if (options.EndPointsOnly) {
    return {{"Vorticity", DoubleVectors}, {"AngularVelocity", Doubles}};
  }
  return {{"Vorticity", DoubleVectors},
          {"Rotation", Doubles},
          {"AngularVelocity", Doubles},
          {"Normals", DoubleVectors}};
}

std::vector<ArrayType> StreamlineSampleTypes(const TraceJob& job) {
  std::vector<ArrayType> types = SampledTypes(job.Data.Fields, job.Attributes);
  if (job.Options.ComputeVorticity) {
    types.insert(types.end(), {DoubleVectors, DoubleVectors, Doubles});
  }
  return types;
}

void SampleStreamlines(Context& context, const TraceJob& job, const ResidentData& block,
                       const Positions& positions, Index count, const std::vector<void*>& arrays) {
  const Tolerance tolerance = job.SampleTolerance();
  const Buffer<CellLocation> found =
      SampleFields(context, block, job.Attributes, tolerance, positions, count, arrays.data());
  if (!job.Options.ComputeVorticity) {
    return;
  }
  void* const* own = arrays.data() + job.Attributes.size();
  const VorticityArrays output{static_cast<Vec3d*>(own[0]), static_cast<Vec3d*>(own[1]),
                               static_cast<double*>(own[2]), !job.Options.EndPointsOnly};
  const Grid& grid = job.Data.Geometry;
  if (job.Data.Explicit) {
    Launch(context, count,
           SampleVorticityInCells{block.Space.ExplicitView(), found.Data(),
                                  block.Fields[0].OnCells(), output, positions, Metric(grid),
                                  grid.System.IsPlain()});
    return;
  }
  if (!grid.System.IsPlain()) {
    Launch(context, count, SampleCurvedVorticity{{block, job.Options.Blend}, positions, output});
    return;
  }
  const Interpolator sampler{block.Space.View<double>(tolerance.Distance), block.Fields[0].At(),
                             ForGradients(job.Options.Blend)};
  block.Fields[0].WithVectors(context, [&](const auto& run, auto voxels) {
    run(count, SampleVorticity<decltype(voxels)>{sampler, positions, voxels, output});
  });
}

void WriteNormals(Context& context, const LineChunk& lines, bool hasSeams, const Vec3d* velocities,
                  void* const* own) {
  auto* rotations = static_cast<double*>(own[1]);
  auto* normals = static_cast<Vec3d*>(own[3]);
  Launch(context, lines.LineCount,
         SlideNormals{lines.LineStarts, lines.Times, lines.Points, hasSeams,
                      static_cast<double*>(own[2]), rotations, normals});
  Launch(context, lines.PointCount, TurnNormals{velocities, rotations, normals});
}

} // namespace cudaflow
