#pragma once

#include "Analyses/Course.h"

namespace cudaflow {

/// Turns trail points into the point arrays of the output.
class PointWriter {
public:
  PointWriter(const TraceJob& job, Course& course);

  double BytesPerPoint();
  void Reserve(Index points);

  /// Appends `count` points. Unless only end points are wanted, they are `lines` whole lines, and
  /// `lineStarts` holds one more offset than that, from any base.
  void Append(const TrailPoint* trail, Index count, const Index* lineStarts, Index lines);

  void Finish(Streamlines& result);

private:
  std::vector<ArrayWriter*> Writers();

  Context& Owner;
  Course& Flow;
  Vec3d Origin;
  bool HasSeams;
  bool WithVorticity;
  bool WithNormals;
  ArrayWriter Points;
  ArrayWriter Time;
  ArrayWriter Vorticity;
  ArrayWriter AngularVelocity;
  ArrayWriter Rotation;
  ArrayWriter Normals;
  std::vector<ArrayWriter> Attributes;
};

} // namespace cudaflow
