#include "Analyses/PointWriter.h"

#include "Analyses/NormalKernels.h"
#include "Analyses/OutputKernels.h"

namespace cudaflow {

PointWriter::PointWriter(const TraceJob& job, Course& course)
    : Owner(course.Desk()), Flow(course), Origin(job.Space.Geometry.Origin), HasSeams(job.Wraps()),
      WithVorticity(job.Options.ComputeVorticity),
      WithNormals(WithVorticity && !job.Options.EndPointsOnly),
      Points(Owner,
             job.Options.NeedsDoublePoints(job.Space.Geometry) ? ScalarType::Float64
                                                               : ScalarType::Float32,
             3),
      Time(Owner, ScalarType::Float64, 1), Vorticity(Owner, ScalarType::Float64, 3),
      AngularVelocity(Owner, ScalarType::Float64, 1), Rotation(Owner, ScalarType::Float64, 1),
      Normals(Owner, ScalarType::Float64, 3) {
  Attributes.reserve(job.Attributes.size());
  for (const SampleRequest& request : job.Attributes) {
    Attributes.emplace_back(Owner, request.ValueType(), request.Source.Array.Components);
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
  for (ArrayWriter& attribute : Attributes) {
    writers.push_back(&attribute);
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
  const AnyOutput points = Points.BeginChunk(count);
  Launch(Owner, count, WritePoints{trail, Origin, points, Time.BeginChunk(count).As<double>()});
  Time.EndChunk();

  std::vector<void*> columns;
  columns.reserve(Attributes.size() + 3);
  for (ArrayWriter& attribute : Attributes) {
    columns.push_back(attribute.BeginChunk(count).Data);
  }
  const Buffer<Vec3d> velocities(Owner, WithVorticity ? count : 0);
  if (WithVorticity) {
    columns.insert(columns.end(), {velocities.Data(), Vorticity.BeginChunk(count).Data,
                                   AngularVelocity.BeginChunk(count).Data});
  }
  Flow.Sample(PositionsOf(trail), count, columns);
  for (ArrayWriter& attribute : Attributes) {
    attribute.EndChunk();
  }
  if (WithVorticity) {
    Vorticity.EndChunk();
  }
  if (WithNormals) {
    auto* rotations = Rotation.BeginChunk(count).As<double>();
    auto* normals = Normals.BeginChunk(count).As<Vec3d>();
    Launch(Owner, lines,
           SlideNormals{lineStarts, trail, points.Values(), HasSeams,
                        static_cast<double*>(columns.back()), rotations, normals});
    Launch(Owner, count, TurnNormals{velocities.Data(), rotations, normals});
    Rotation.EndChunk();
    Normals.EndChunk();
  }
  if (WithVorticity) {
    AngularVelocity.EndChunk(); // only now, as the normals read it
  }
  Points.EndChunk();
}

void PointWriter::Finish(Streamlines& result) {
  result.Points = Points.Finish();
  result.Time = Time.Finish();
  result.Vorticity = Vorticity.Finish();
  result.AngularVelocity = AngularVelocity.Finish();
  result.Rotation = Rotation.Finish();
  result.Normals = Normals.Finish();
  for (ArrayWriter& attribute : Attributes) {
    result.Attributes.push_back(attribute.Finish());
  }
}

} // namespace cudaflow
