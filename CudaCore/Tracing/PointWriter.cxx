#include "Tracing/PointWriter.h"

#include "Sampling/InterpolationLaunch.h"
#include "Tracing/NormalKernels.h"
#include "Tracing/OutputKernels.h"

namespace cudaflow {

PointWriter::PointWriter(Context& context, const TraceJob& job, const ResidentFlow& flow)
    : Owner(context), Flow(flow), Origin(job.Space.Geometry.Origin), HasSeams(job.Wraps()),
      WithVorticity(job.Options.ComputeVorticity),
      WithNormals(WithVorticity && !job.Options.EndPointsOnly),
      Points(context,
             job.Options.NeedsDoublePoints(job.Space.Geometry) ? ScalarType::Float64
                                                               : ScalarType::Float32,
             3),
      Time(context, ScalarType::Float64, 1), Vorticity(context, ScalarType::Float64, 3),
      AngularVelocity(context, ScalarType::Float64, 1), Rotation(context, ScalarType::Float64, 1),
      Normals(context, ScalarType::Float64, 3) {
  if (!job.IsTrilinear()) {
    // Nearest has no slope of its own.
    CurlMethod =
        job.Options.Blend == Interpolation::Cubic ? Interpolation::Cubic : Interpolation::Linear;
  }
  Attributes.reserve(job.Attributes.size());
  const ArrayView& velocity = job.Velocity.Array;
  for (const SampleRequest& request : job.Attributes) {
    // The velocity is shared here because the cache may be off, or too small for it.
    const ArrayView& array = request.Source.Array;
    if (array.Values.Data == velocity.Values.Data && array.Components == velocity.Components &&
        request.Source.At == job.Velocity.At) {
      Attributes.emplace_back(context, flow.Velocity, request);
    } else {
      Attributes.emplace_back(context, job.Space.Geometry, request);
    }
  }
}

std::vector<ArrayWriter*> PointWriter::Writers() {
  std::vector<ArrayWriter*> writers{&Points, &Time};
  if (WithVorticity) {
    writers.insert(writers.end(), {&Vorticity, &AngularVelocity});
  }
  if (WithNormals) {
    writers.insert(writers.end(), {&Rotation, &Normals});
  }
  for (FieldSampler& attribute : Attributes) {
    writers.push_back(&attribute.Values);
  }
  return writers;
}

double PointWriter::BytesPerPoint() {
  std::size_t bytes = 0;
  for (const ArrayWriter* writer : Writers()) {
    bytes += writer->TupleBytes();
  }
  return static_cast<double>(bytes);
}

void PointWriter::Reserve(Index points) {
  for (ArrayWriter* writer : Writers()) {
    writer->Reserve(points);
  }
}

void PointWriter::Append(const TrailPoint* trail, Index count, const Index* lineStarts,
                         Index lines) {
  constexpr int stride = sizeof(TrailPoint) / sizeof(double);
  const Probes probes = Flow.ProbesAt(Positions::Listed({trail, ScalarType::Float64}, stride, {}));
  const AnyOutput points = Points.BeginPiece(count);
  Launch(Owner, count, WritePoints{trail, Origin, points, Time.BeginPiece(count).As<double>()});
  Time.EndPiece();
  for (FieldSampler& attribute : Attributes) {
    attribute.Append(probes, count);
  }
  if (WithVorticity) {
    AppendVorticity(probes, trail, count, points.Values(), lineStarts, lines);
  }
  Points.EndPiece();
}

void PointWriter::AppendVorticity(const Probes& probes, const TrailPoint* trail, Index count,
                                  const AnyValues& points, const Index* lineStarts, Index lines) {
  const Buffer<Vec3d> velocities(Owner, count);
  auto* vorticities = Vorticity.BeginPiece(count).As<Vec3d>();
  auto* angularVelocities = AngularVelocity.BeginPiece(count).As<double>();
  if (CurlMethod) {
    const Buffer<Mat3d> gradients(Owner, count);
    InterpolationLaunch{*CurlMethod, 0, {velocities.Data()}, {gradients.Data()}}.Run(
        Owner, Flow.Velocity, probes, count);
    Launch(
        Owner, count,
        VorticityFromGradient{velocities.Data(), gradients.Data(), vorticities, angularVelocities});
  } else {
    Flow.Velocity.WithVectors(Owner, [&](const auto& run, auto voxels) {
      run(count,
          SampleVorticity<decltype(voxels)>{probes, voxels, Flow.Velocity.At(), velocities.Data(),
                                            vorticities, angularVelocities});
    });
  }
  Vorticity.EndPiece();
  if (WithNormals) {
    auto* rotations = Rotation.BeginPiece(count).As<double>();
    auto* normals = Normals.BeginPiece(count).As<Vec3d>();
    Launch(
        Owner, lines,
        SlideNormals{lineStarts, trail, points, HasSeams, angularVelocities, rotations, normals});
    Launch(Owner, count, TurnNormals{velocities.Data(), rotations, normals});
    Rotation.EndPiece();
    Normals.EndPiece();
  }
  AngularVelocity.EndPiece();
}

void PointWriter::Finish(Streamlines& result) {
  result.Points = Points.Finish();
  result.Time = Time.Finish();
  result.Vorticity = Vorticity.Finish();
  result.AngularVelocity = AngularVelocity.Finish();
  result.Rotation = Rotation.Finish();
  result.Normals = Normals.Finish();
  for (FieldSampler& attribute : Attributes) {
    result.Attributes.push_back(attribute.Values.Finish());
  }
}

} // namespace cudaflow
